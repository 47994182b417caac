"""The caller's stop words and irregular forms, as frozen sets. A file is read again only if it changes."""

from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path

from ..errors import InputError
from ..readers.decoding import StrPath, display_name, read_text, unreadable


def stop_words(source: StrPath | Iterable[str]) -> frozenset[str]:
    if isinstance(source, str | PathLike):
        return _read_words(_stamp(Path(source)))
    words = list(source) if isinstance(source, Iterable) else [source]
    if not all(isinstance(word, str) for word in words):
        raise InputError(
            "stop_words must be a list of strings, or the path of a file with one word to a line"
        )
    return frozenset(words)


def irregular_forms(source: StrPath) -> frozenset[tuple[str, str]]:
    """Each form and its base, from WordNet's folder of .exc files or one such file."""
    if not isinstance(source, str | PathLike):
        raise InputError("irregular_forms must be the path of WordNet's .exc files, or of one of them")
    files = sorted(Path(source).glob("*.exc")) if Path(source).is_dir() else [Path(source)]
    if not files:
        raise InputError(f"{display_name(source)} has no .exc files: name WordNet's folder of them")
    return _read_forms(*map(_stamp, files))


def _stamp(path: Path) -> tuple[Path, int, int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise unreadable(path, error) from error
    return path, status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4)
def _read_words(stamp: tuple[Path, int, int, int]) -> frozenset[str]:
    return frozenset(read_text(stamp[0]).split())


@lru_cache(maxsize=4)
def _read_forms(*stamps: tuple[Path, int, int, int]) -> frozenset[tuple[str, str]]:
    bases = {}
    for path, *_ in stamps:
        for number, line in enumerate(read_text(path).splitlines(), 1):
            match line.split():
                case [form, base, *_]:
                    bases[form] = base
                case [_]:
                    raise InputError(
                        f"{display_name(path)}, line {number}: add the form's base, as in 'geese goose'"
                    )
    return frozenset(bases.items())
