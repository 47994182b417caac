"""The command's output file, which grows by whole records and can be taken up again."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import FileIO
from itertools import chain
from typing import NoReturn

from ..errors import InputError
from ..report.files import writing
from .lines import Line
from .records import STAMP

_OPENING = f'{{"{STAMP}": "'.encode()
_STAMP = re.compile(re.escape(_OPENING) + rb"(\d+):(\w*):?(\w*)")
_OTHER_SETTINGS = "was made with other settings, or by another version of swarmsum"
_MAKE_ROOM = "make room, and the same command will resume"
# What it means when each part of a stamp differs.
_DIFFERENCES = (
    "is in a format that this swarmsum does not read",
    _OTHER_SETTINGS,
    "was made from other input",
)


class OutputFile:
    def __init__(self, path: str, file: FileIO) -> None:
        self._path, self._file = path, file
        self._size = 0
        self.records = self.failures = 0
        """How many it held to begin with, and how many of those are error records."""

    def resume(self, lines: Iterator[Line], stamp: Callable[[Line], str], keep_old: bool) -> Iterator[Line]:
        """The lines that have no record yet. The file is changed only if all of it is this run's own.

        With `keep_old`, a record counts as that whatever settings or version made it.
        """
        with open(self._file.fileno(), "rb", closefd=False) as stored:
            stored.seek(0)
            # The opening is read alone, so that another's file of one huge line is never loaded.
            while record := stored.readline(100):
                line = next(lines, None)
                self._check(record, None if line is None else stamp(line), keep_old)
                assert line is not None
                if not record.endswith(b"\n"):
                    record += stored.readline()
                if not record.endswith(b"\n"):
                    self._file.truncate(self._size)
                    return chain([line], lines)
                try:
                    self.failures += "error" in json.loads(record)
                except ValueError:
                    self._refuse("is damaged")
                self.records += 1
                self._size += len(record)
        return lines

    def write(self, record: str) -> None:
        data = record.encode()
        written = 0
        with writing(self._path, _MAKE_ROOM):
            try:
                while written < len(data):
                    written += self._file.write(data[written:])
            except OSError:
                self._file.truncate(self._size)
                raise
        self._size += written

    def _check(self, opening: bytes, stamp: str | None, keep_old: bool) -> None:
        """A torn record may end anywhere, even within its stamp."""
        found = _STAMP.match(opening)
        if stamp is not None:
            if keep_old and found:
                form, settings, group = stamp.split(":")
                stamp = f"{form}:{found[2].decode()}{settings[len(found[2]) :]}:{group}"
            expected = _OPENING + stamp.encode() + b'"'
            if expected.startswith(opening[: len(expected)]):
                return
        if found:
            if stamp is None:
                self._refuse("was made from other input, which had more groups")
            for part, wanted, difference in zip(found.groups(), stamp.split(":"), _DIFFERENCES, strict=True):
                if part.decode() != wanted:
                    self._refuse(difference)
        self._refuse("was not written by swarmsum batch")

    def _refuse(self, cause: str) -> NoReturn:
        keep = "add --keep-old to keep such records, " if cause == _OTHER_SETTINGS else ""
        raise InputError(
            f"cannot resume {self._path}, whose line {self.records + 1:,} {cause}: "
            f"{keep}choose another output, or delete this one to start again"
        )


@contextmanager
def open_resumable(path: str) -> Iterator[OutputFile]:
    with writing(path):
        file = FileIO(path, "a+")
    with file:
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            raise InputError(
                f"another run is writing {path}: wait for it, or choose another output"
            ) from None
        yield OutputFile(path, file)
        with writing(path, _MAKE_ROOM):
            os.fsync(file.fileno())


def _lock(file: FileIO) -> None:
    """The lock is the system's own, so it ends with the process, however that ends."""
    if sys.platform == "win32":
        import msvcrt

        # A locked byte cannot be read by others, so it is one that no file reaches.
        file.seek(1 << 42)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
