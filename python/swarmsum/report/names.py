"""Documents' names as they are shown, which must not tell where the files are kept."""

import re
from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix

# The root and the first folder of an absolute path, as POSIX or Windows writes it.
_TOP = re.compile(r"(?:[A-Za-z]:)?[/\\]+(?:[^/\\]+[/\\])?")


def is_absolute(name: str) -> bool:
    return _TOP.match(name) is not None


def relative_names(names: Iterable[str]) -> dict[str, str]:
    """Each absolute path among `names`, without the folder that it shares with its neighbours."""
    # Paths that have only the root in common would lose nothing, so each top folder is taken alone.
    by_top = defaultdict(list)
    for name in names:
        if top := _TOP.match(name):
            by_top[top[0]].append(name)
    return {name: short for paths in by_top.values() for name, short in _inside_folder(paths).items()}


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Every name as a page shows it: relative, and without the folder that all of them share."""
    names = set(names)
    relative = relative_names(names)
    if relative or any("://" in name for name in names):
        return {name: relative.get(name, name) for name in names}
    return _inside_folder(list(names))


def _inside_folder(paths: list[str]) -> dict[str, str]:
    shared = commonprefix([path[:-1] for path in paths])  # noqa: RUF071
    length = max(shared.rfind("/"), shared.rfind("\\")) + 1
    return {path: path[length:] for path in paths}
