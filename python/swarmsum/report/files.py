"""Writing a file whole or not at all, and never over an input."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from ..readers.decoding import STANDARD_INPUT, StrPath
from ..readers.folders import files_in

_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@contextmanager
def open_output(path: StrPath | None, inputs: Iterable[StrPath] = ()) -> Iterator[TextIO]:
    """Standard output, or a UTF-8 file that takes `path`'s place only once it is complete.

    A path that cannot be written, or is one of `inputs` (files or folders), is refused on entry.
    """
    if path is None or path == "-":
        yield sys.stdout
        return
    target = Path(path)
    with _writing(path):
        # A pipe or a device cannot be replaced, and a file that an open descriptor leads to must not be.
        in_place = str(target).startswith(_DESCRIPTORS) or (target.exists() and not target.is_file())
        if target.is_file():
            _protect(target, inputs)
        if not in_place:
            target = target.resolve()
        draft = target if in_place else target.with_name(f".swarmsum-{os.urandom(6).hex()}.part")
        output = draft.open("a", encoding="utf-8", errors="backslashreplace", newline="")
    if in_place:
        with output:
            yield output
        return
    try:
        with output:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield output
            with _writing(path):
                output.flush()
                os.fsync(output.fileno())
        with _writing(path):
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}): choose another output path") from error


def _protect(target: Path, inputs: Iterable[StrPath]) -> None:
    status = target.stat()
    for given in inputs:
        for file in files_in(Path(given)) if Path(given).is_dir() else [given]:
            # An input that cannot be found is its reader's to report.
            with suppress(OSError):
                read = os.fstat(0) if file == STANDARD_INPUT else Path(file).stat()
                if os.path.samestat(status, read):
                    raise InputError(f"{target} is an input and would be overwritten: choose another output")
