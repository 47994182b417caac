"""From a path to its bytes, and from bytes to text."""

import re
import sys
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError

StrPath: TypeAlias = str | PathLike[str]

STANDARD_INPUT = "-"

# With every code page allowed, short Western text is misread.
_DETECTED = ["utf_8", "utf_16", "cp1252", "cp1256"]


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """A text file, verbatim but for its byte-order mark. `-` is standard input."""
    check_encoding(encoding)
    return decode(read_bytes(path), display_name(path), encoding)


def read_bytes(path: StrPath) -> bytes:
    if path == STANDARD_INPUT and sys.stdin is None:
        raise InputError("standard input is closed: name a file instead")
    try:
        return sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path).read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: StrPath, error: OSError) -> InputError:
    remedy = "check its permissions" if isinstance(error, PermissionError) else "check the path"
    return InputError(f"{display_name(path)} cannot be read ({error.strerror}): {remedy}")


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{encoding!r} is not an encoding: use a name such as utf-8 or cp1251") from None


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    if encoding is None:
        from charset_normalizer import from_bytes

        # A declaration is not trusted: a page that was saved again often keeps its old one.
        match = from_bytes(data, cp_isolation=_DETECTED, preemptive_behaviour=False).best()
        text = None if match is None else str(match)
    else:
        try:
            text = data.decode(encoding)
        except UnicodeError as error:
            raise InputError(f"{name} is not in {encoding} ({error}): name its real encoding") from error
    if text is None or _is_binary(text):
        raise InputError(
            f"{name} is binary, or text in an encoding that was not recognised: "
            "leave it out, or name its encoding with --encoding (encoding= in Python)"
        )
    return text.removeprefix("\ufeff").replace("\0", " ")


def _is_binary(text: str) -> bool:
    """An export may hold a stray NUL. Binary data has them among many other control characters."""
    return (
        "\0" in text and len(re.findall("[\0-\x08\x0e-\x1a]", text[:100_000])) > min(len(text), 100_000) / 50
    )


def display_name(path: StrPath) -> str:
    return "standard input" if path == STANDARD_INPUT else system_text(str(path))


def system_text(text: str) -> str:
    """An argument or file name, with any bytes that the locale could not decode read as UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
