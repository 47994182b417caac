"""Which files a folder holds, and in what order."""

import re
from collections.abc import Iterator
from pathlib import Path

# What Windows and macOS hide without a leading dot, and the lock files of Office.
_HIDDEN_NAMES = {"thumbs.db", "desktop.ini", "__macosx"}
_HIDDEN_PREFIXES = (".", "~$")


def files_in(folder: Path) -> Iterator[Path]:
    """Everything under `folder` that is not hidden, in natural order: 2.txt comes before 10.txt.

    A folder that cannot be listed is yielded itself, so that reading it reports why.
    """
    visited: set[Path] = set()

    def walk(current: Path) -> Iterator[Path]:
        # A link may lead back to a folder that has been read.
        if (real := current.resolve()) in visited:
            return
        visited.add(real)
        try:
            entries = [(entry, entry.is_dir()) for entry in sorted(current.iterdir(), key=_natural_key)]
        except OSError:
            yield current
            return
        # A browser saves a page's frames and advertisements in a folder beside it.
        pages = (entry for entry, _ in entries if entry.suffix in (".html", ".htm"))
        hidden = _HIDDEN_NAMES | {f"{page.stem}_files".lower() for page in pages}
        for entry, is_folder in entries:
            if not (entry.name.startswith(_HIDDEN_PREFIXES) or entry.name.lower() in hidden):
                yield from walk(entry) if is_folder else [entry]

    return walk(folder)


def _natural_key(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
