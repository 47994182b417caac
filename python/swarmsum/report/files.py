"""Writing a file whole or not at all, and never over an input."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import StringIO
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
        if sys.stdout is None:
            raise InputError("standard output is closed: name a file with -o")
        yield sys.stdout
        return
    target = Path(path)
    with writing(path):
        # A pipe or a device cannot be replaced, and a file that an open descriptor leads to must not be.
        in_place = str(target).startswith(_DESCRIPTORS) or (target.exists() and not target.is_file())
        if target.is_file():
            _protect(target, inputs)
        if in_place:
            stream = target.open("a", encoding="utf-8", errors="backslashreplace", newline="")
        else:
            target = target.resolve()
            with _draft_of(target) as draft:
                draft.touch()
    if in_place:
        with stream:
            yield stream
        return
    # No draft is on disk during the work, so nothing is left behind however that ends.
    text = StringIO(newline="")
    yield text
    with writing(path), _draft_of(target) as draft:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(text.getvalue().encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A path beside `target` that is removed afterwards. A request to terminate waits for that."""
    import signal

    draft = target.with_name(f".swarmsum-{os.urandom(6).hex()}.part")
    received: list[int] = []

    def pass_on() -> None:
        if received:
            signal.raise_signal(signal.SIGTERM)

    with ExitStack() as stack:
        stack.callback(pass_on)
        # Only the main thread may set a handler, and one that was not set from Python cannot be put back.
        with suppress(ValueError):
            if (handler := signal.getsignal(signal.SIGTERM)) is not None:
                signal.signal(signal.SIGTERM, lambda number, _: received.append(number))
                stack.callback(signal.signal, signal.SIGTERM, handler)
        stack.callback(draft.unlink, missing_ok=True)
        yield draft


@contextmanager
def writing(path: StrPath, remedy: str = "choose another output path") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}): {remedy}") from error


def _protect(target: Path, inputs: Iterable[StrPath]) -> None:
    status = target.stat()
    for given in inputs:
        for file in files_in(Path(given)) if Path(given).is_dir() else [given]:
            # An input that cannot be found is its reader's to report.
            with suppress(OSError):
                read = os.fstat(0) if file == STANDARD_INPUT else Path(file).stat()
                if os.path.samestat(status, read):
                    raise InputError(f"{target} is an input and would be overwritten: choose another output")
