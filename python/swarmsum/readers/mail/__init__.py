"""Mail: one message, or a mailbox that is read a message at a time."""

import datetime
import re
from collections.abc import Iterable, Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Mime
from email.utils import parsedate_to_datetime
from io import BytesIO
from pathlib import Path
from typing import cast

from ...errors import InputError
from ..blocks import without_terminal_codes
from ..citing import parse_date
from ..decoding import decode, unreadable
from ..replies import Message
from ..source import Source
from .bodies import as_plain_text, unflowed
from .pasted import messages
from .quotes import sender_name, turns

_SEPARATOR = re.compile(rb"From \S+ .*\d\d:\d\d")
_ENCODED_WORDS = re.compile(r"(=\?[\w*-]+\?[bBqQ]\?[^?\s]*\?=(?:\s+=\?[\w*-]+\?[bBqQ]\?[^?\s]*\?=)*)", re.A)
_LONGEST_FIELD = 1000


def documents(source: Source) -> Iterator[Message]:
    is_empty = True
    try:
        # Only a file that was named as a mailbox has not been loaded yet.
        with BytesIO(source.data) if "data" in vars(source) else Path(source.path).open("rb") as file:
            for number, data in _split(file):
                name = f"{source.name}:{number}" if number else source.name
                try:
                    found = list(_messages(message_from_bytes(_mended(data)), name, source.options.encoding))
                except InputError as error:
                    source.skipped.append(str(error))
                except (ValueError, RecursionError):
                    source.skipped.append(f"{name} is corrupt: export it again")
                else:
                    is_empty &= not found
                    yield from found
    except OSError as error:
        raise unreadable(source.path, error) from error
    if is_empty:
        raise InputError(
            next(iter(source.skipped), f"{source.name} has no text: save any attachments, and read those")
        )


def _split(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each message with its place in the mailbox, which is 0 if the file is not one."""
    number = 0
    message: list[bytes] = []
    for line in lines:
        if line.startswith(b"From ") and _SEPARATOR.match(line) and (number or not message):
            if message:
                yield number, b"".join(message)
            number, message = number + 1, []
        elif message or line.strip():
            is_escaped = number and line.startswith(b">From ")
            message.append(
                line[1:] if is_escaped else line if message else line.removeprefix(b"\xef\xbb\xbf")
            )
    if message:
        yield number, b"".join(message)


def _mended(data: bytes) -> bytes:
    """Without what the library misreads: a lone CR, and padding after a soft break or an encoding's name."""
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    return re.sub(rb"(?m)(=|-printable|base64)[ \t]+(?=\r?$)", rb"\1", data)


def _messages(mime: Mime, name: str, encoding: str | None) -> Iterator[Message]:
    """What a message forwards and quotes, oldest first, and then its own words."""
    if not any(field in mime for field in ("from", "subject", "date", "content-type")):
        raise InputError(f"{name} is corrupt or not mail, since it has no header: export it again")
    texts = []
    for part in _shown_parts(mime, name):
        if part.get_content_maintype() == "message":
            forwarded = _messages(cast(Mime, part.get_payload(0)), name, encoding)
            yield from (each._replace(quoted_by={"author": None}) for each in forwarded)
        else:
            texts.append(_text(part, name, encoding))
    own, *quoted = turns(without_terminal_codes("\n\n".join(texts)))
    own.sender, own.date = sender_name(_header(mime, "from", name)), _date(_header(mime, "date", name))
    own.subject = _header(mime, "subject", name) or None
    yield from messages([own, *quoted], name)


def _shown_parts(part: Mime, name: str) -> list[Mime]:
    kind = part.get_content_type()
    if kind == "multipart/encrypted" or "pkcs7-mime" in kind:
        raise InputError(f"{name} is encrypted: save a decrypted copy")
    if kind == "message/rfc822" and part.is_multipart():
        return [part]
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        forms = [_shown_parts(each, name) for each in part.get_payload() if isinstance(each, Mime)]
        # The last form is the richest, and only HTML shows what is struck out.
        if kind == "multipart/alternative":
            return next(filter(None, reversed(forms)), [])
        return [each for form in forms for each in form]
    is_text = kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment"
    return [part] if is_text and part.get_payload() else []


def _text(part: Mime, name: str, encoding: str | None) -> str:
    data = part.get_payload(decode=True)
    declared = part.get_content_charset()
    named = declared if declared in ("utf-16", "utf-16le", "utf-16be", "utf-7") else encoding
    text = re.sub(r"\r\n?", "\n", decode(data if isinstance(data, bytes) else b"", name, named, declared))
    if part.get_content_subtype() == "html":
        return as_plain_text(text, name)
    is_flowed = str(part.get_param("format")).lower() == "flowed"
    return unflowed(text, str(part.get_param("delsp")).lower() == "yes") if is_flowed else text


def _date(written: str) -> datetime.date | None:
    try:
        return parsedate_to_datetime(written)
    except (ValueError, OverflowError):
        return parse_date(written)


def _header(mime: Mime, field: str, name: str) -> str:
    raw = next((value for key, value in mime.raw_items() if key.lower() == field), "")[:_LONGEST_FIELD]
    value = decode(raw.encode(errors="surrogateescape"), name)
    texts: list[str] = []
    # Apart, because the library mangles plain UTF-8 beside encoded words.
    for index, part in enumerate(_ENCODED_WORDS.split(value)):
        try:
            words = decode_header(part) if index % 2 else [(part, None)]
        except HeaderParseError:
            words = [(part, None)]
        texts += (word if isinstance(word, str) else decode(word, name, None, code) for word, code in words)
    return " ".join(without_terminal_codes("".join(texts)).split())
