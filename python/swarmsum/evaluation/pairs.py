"""Which files, or which of their lines, are the references of which candidate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..readers.decoding import StrPath, display_name, read_text
from ..readers.folders import files_in


class Pair(NamedTuple):
    name: str
    candidate: str
    references: list[str]


def read_pairs(candidate: str, references: Sequence[str], *, lines: bool, encoding: str | None) -> list[Pair]:
    if Path(candidate).is_dir():
        if lines:
            raise InputError(
                f"{display_name(candidate)} is a folder, and --lines takes a file: drop one of them"
            )
        return list(_by_name(Path(candidate), [Path(each) for each in references], encoding))
    files = [file for path in references for file in _files(path)]
    if lines:
        return _by_line([candidate, *files], encoding)
    texts = [read_text(file, encoding) for file in [candidate, *files]]
    return [Pair(display_name(candidate), texts[0], texts[1:])]


def _files(path: StrPath) -> list[StrPath]:
    files: list[StrPath] = list(files_in(Path(path))) if Path(path).is_dir() else [path]
    if not files:
        raise InputError(f"{display_name(path)} holds no files: check the path")
    return files


def _by_line(files: Sequence[StrPath], encoding: str | None) -> list[Pair]:
    columns = [lines_of(read_text(file, encoding)) for file in files]
    for file, column in zip(files, columns, strict=True):
        # Blank lines at the end of a file are padding, unless another file has text there.
        while len(column) > min(map(len, columns)) and not column[-1].strip():
            column.pop()
        if len(column) != (count := len(columns[0])):
            raise InputError(
                f"{display_name(files[0])} has {count} lines and {display_name(file)} has {len(column)}: "
                "--lines needs one line for each summary in every file"
            )
    rows = list(zip(*columns, strict=True))
    while rows and not "".join(rows[-1]).strip():
        rows.pop()
    if not rows:
        raise InputError(f"{display_name(files[0])} has no lines to score: check the path")
    return [Pair(str(number), candidate, texts) for number, (candidate, *texts) in enumerate(rows, 1)]


def lines_of(text: str) -> list[str]:
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]


def _by_name(candidates: Path, folders: Sequence[Path], encoding: str | None) -> Iterator[Pair]:
    listed = _files(candidates)
    files = {_name(Path(file), candidates): Path(file) for file in listed}
    if len(files) < len(listed):
        raise InputError(f"{display_name(candidates)} has a name both with and without .txt: keep one")
    references = defaultdict[str, list[StrPath]](list)
    for folder in folders:
        if not folder.is_dir():
            raise InputError(f"{display_name(folder)} is not a folder: a folder of candidates needs folders")
        for file in _files(folder):
            name = _name(Path(file), folder)
            # a.1 and a/1 go with the candidate a, unless there is a candidate of that very name.
            while name and name not in files:
                name = name[: max(name.rfind("."), name.rfind("/"), 0)]
            references[name].append(file)
    for name, path in files.items():
        if name not in references:
            raise InputError(f"{display_name(path)} has no reference: add a file of the same name")
    if strays := references.get(""):
        raise InputError(f"{display_name(strays[0])} has no candidate: add one, even if empty, or remove it")
    for name, path in files.items():
        texts = [read_text(file, encoding) for file in references[name]]
        yield Pair(display_name(name), read_text(path, encoding), texts)


def _name(file: Path, folder: Path) -> str:
    return file.relative_to(folder).as_posix().removesuffix(".txt")
