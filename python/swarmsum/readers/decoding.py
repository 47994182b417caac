"""From a path to its bytes, and from bytes to text."""

import codecs
import re
import sys
from contextlib import nullcontext, suppress
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError

StrPath: TypeAlias = str | PathLike[str]

STANDARD_INPUT = "-"

SIZE_LIMIT = 256 * 2**20
"""The most bytes that one file may hold, or unpack to."""

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Browsers and mail programs mean the wider Windows code page by these names.
_WIDER = {
    **{"iso8859-1": "cp1252", "iso8859-9": "cp1254", "tis-620": "cp874", "big5": "cp950"},
    **{"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"},
}
_BYTES_SAMPLED = 100_000


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """A text file, verbatim but for its byte-order mark. `-` is standard input."""
    check_encoding(encoding)
    return decode(read_bytes(path), display_name(path), encoding)


def read_bytes(path: StrPath) -> bytes:
    if path == STANDARD_INPUT and sys.stdin is None:
        raise InputError("standard input is closed: name a file instead")
    try:
        if path != STANDARD_INPUT and Path(path).is_file():
            return Path(path).read_bytes()
        # A pipe or a device has no size to check beforehand.
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as file:
            data = b"".join(islice(iter(partial(file.read, 2**20), b""), (SIZE_LIMIT >> 20) + 1))
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > SIZE_LIMIT:
        raise too_large(f"{display_name(path)} is")
    return data


def unreadable(path: StrPath, error: OSError) -> InputError:
    remedy = "check its permissions" if isinstance(error, PermissionError) else "check the path"
    return InputError(f"{display_name(path)} cannot be read ({error.strerror}): {remedy}")


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{encoding!r} is not an encoding: use a name such as utf-8 or cp1251") from None


def too_large(subject: str) -> InputError:
    return InputError(f"{subject} over the limit of {SIZE_LIMIT >> 20} MB: split it into smaller files")


def decode(data: bytes, name: str, encoding: str | None = None, declared: str | None = None) -> str:
    """By the caller's encoding, a byte-order mark, valid UTF-8, the file's own word, or else detection."""
    encoding = encoding or next((code for mark, code in _MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(encoding) if encoding else _unmarked(data, name, declared)
    except UnicodeError as error:
        encoding = encoding or getattr(error, "encoding", "one encoding")
        raise InputError(
            f"{name} is not in {encoding} throughout ({error}): "
            "mend it there, or name its encoding with --encoding (encoding= in Python)"
        ) from error
    if text is None or _is_binary(text):
        raise InputError(
            f"{name} is binary, or text in an encoding that was not recognised: "
            "leave it out, or name its encoding with --encoding (encoding= in Python)"
        )
    return text.removeprefix("\ufeff").replace("\0", " ")


def _unmarked(data: bytes, name: str, declared: str | None) -> str | None:
    # A page that was saved again as UTF-8 often keeps its old declaration. ISO-2022 is valid UTF-8 too.
    if not (b"\x1b" in data and data.isascii() and b"\x1b$" in data):
        with suppress(UnicodeError):
            return data.decode()
    if _is_binary(data[:_BYTES_SAMPLED].decode("latin-1")):
        return None
    # Bytes that could be searched for a declaration are not UTF-16, whatever it says.
    if declared and not declared.lower().startswith(("utf", "unicode", "raw", "puny", "idna")):
        with suppress(LookupError, ValueError):
            codec = codecs.lookup(declared).name
            return data.decode(_WIDER.get(codec, codec))
    # UTF-8 with a stray byte is refused, since any code page would garble the rest of it.
    stray = len(data) - len((valid := data.decode(errors="ignore")).encode())
    if 0 < stray <= len(valid) - len(valid.encode("ascii", "ignore")):
        return data.decode()
    from .code_pages import code_page

    return (guess := code_page(data, name)) and data.decode(guess)


def _is_binary(text: str) -> bool:
    """An export may hold a stray NUL. Binary data has them among many other control characters."""
    sample = text[:_BYTES_SAMPLED]
    return "\0" in text and len(re.findall("[\0-\x08\x0e-\x1a]", sample)) > len(sample) / 50


def display_name(path: StrPath) -> str:
    return "standard input" if path == STANDARD_INPUT else system_text(str(path))


def system_text(text: str) -> str:
    """An argument or file name, with any bytes that the locale could not decode read as UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
