"""Mail: one message, or a mailbox that is read a message at a time."""

import datetime
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header
from email.message import Message as Mime
from email.parser import HeaderParser
from email.utils import parsedate_to_datetime
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, cast

from ...errors import InputError
from ..blocks import without_terminal_codes
from ..citing import parse_date
from ..decoding import decode, unreadable
from ..replies import Message
from ..source import Source
from .bodies import as_plain_text
from .introductions import Introduction
from .names import sender_name, without_direction_marks
from .pasted import messages
from .quotes import turns

_CHUNK = 2**20
# "From" with a sender and a time, or with only an address, unlike a sentence that opens with it.
_SEPARATOR = re.compile(rb"\nFrom (?:\S+ .{0,200}\d\d:\d\d[: ]\d\d.*|\S{1,99}@\S++\r?(?=\n))")
_FIELD = re.compile(rb"(?i)(?<![^\r\n])(from|subject|date|content-type):")
# Attached files are most of a mailbox, and the library would go through them line by line.
_ATTACHED = re.compile(
    rb"(\nContent-Type: (?:application|image|audio|video)/(?:.*\n){1,12}?\r?\n)[\w+/=\r\n]{1000,}+"
)
# The library misreads spaces after a soft break or an encoding's name.
_PADDING = re.compile(rb"[ \t](?:(?<==.)|(?<=-printable.)|(?<=base64.))[ \t]*+(?=\r?\n)")
# RFC 3676: a line that ends in a space runs on, and that space may have been added.
_SOFT_BREAK = re.compile(r"(?m)(?<!^--) \n(?:>+ ?)?(?=.)")
_POST = re.compile(r"\n-{30,}\n\nMessage: \d+\n")
_END_OF_DIGEST = re.compile(r"\n-{30}\n\n(?=Subject: Digest Footer|End of |_{30})")
# How plain text gives a link's address, which HTML does not show.
_LINK = re.compile(r"<(?<=\S<)(?:https?|mailto|tel):[^<>\s]*>")
_ENCODED_WORDS = re.compile(r"(=\?[\w*-]+\?[bBqQ]\?[^?\s]*\?=(?:\s+=\?[\w*-]+\?[bBqQ]\?[^?\s]*\?=)*)", re.A)
_LONGEST_FIELD = 1000
_MOST_LINES = 1_000_000


def documents(source: Source) -> Iterator[Message]:
    is_empty = True
    try:
        # Only a file that was named as a mailbox has not been loaded yet.
        with BytesIO(source.data) if "data" in vars(source) else Path(source.path).open("rb") as file:
            for number, data in _split(file):
                name = f"{source.name}:{number}" if number else source.name
                try:
                    mime = _parsed(data, name)
                    if number and _is_withdrawn(mime, name):
                        continue
                    found = list(_messages(mime, name, source.options.encoding))
                except InputError as error:
                    source.skipped.append(str(error))
                except (ValueError, RecursionError):
                    source.skipped.append(f"{name} is corrupt: export it again")
                else:
                    is_empty &= not any(each.pieces or each.typed for each in found)
                    yield from found
    except OSError as error:
        raise unreadable(source.path, error) from error
    if is_empty:
        causes = [*source.skipped, f"{source.name} has no text: save any attachments, and read those"]
        raise InputError(causes[0])


def _split(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each message with its place in the mailbox, which is 0 if the file is not one."""
    chunk = (file.read(_CHUNK) + file.readline(_CHUNK)).removeprefix(BOM_UTF8).lstrip()
    if b"\r" in chunk and b"\n" not in chunk:
        chunk = (chunk + file.read()).replace(b"\r", b"\n")
    if not _SEPARATOR.match(b"\n" + chunk):
        # Without a header at its start, the rest is not worth loading.
        yield 0, chunk + file.read() if _FIELD.search(chunk) else chunk
        return
    number, message = 0, list[bytes]()
    while chunk:
        first, *others = _SEPARATOR.split(b"\n" + chunk)
        message.append(first[1:] + b"\n" if others else first[1:])
        for other in others:
            if data := b"".join(message).lstrip():
                yield number, data.replace(b"\n>From ", b"\nFrom ")
            number, message = number + 1, [other]
        chunk = file.read(_CHUNK) + file.readline(_CHUNK)
    yield number, b"".join(message).lstrip().replace(b"\n>From ", b"\nFrom ")


def _parsed(data: bytes, name: str) -> Mime:
    data = _ATTACHED.sub(rb"\1", data)
    if data.count(b"\n") > _MOST_LINES:
        raise InputError(f"{name} is over the limit of {_MOST_LINES:,} lines in a message: split it")
    return message_from_bytes(_PADDING.sub(b"", data))


def _messages(mime: Mime, name: str, encoding: str | None) -> Iterator[Message]:
    """What a message forwards and quotes, oldest first, and then its own words."""
    if not any(field in mime for field in ("from", "subject", "date", "content-type")):
        raise InputError(f"{name} is corrupt or not mail, since it has no header: export it again")
    texts = []
    for part in _shown_parts(mime, name):
        if part.get_content_maintype() == "message":
            forwarded = _messages(cast(Mime, part.get_payload(0)), name, encoding)
            yield from (each._replace(quoted_by=each.quoted_by or {"author": None}) for each in forwarded)
        else:
            texts.append(_text(part, name, encoding))
    text = without_terminal_codes("\n\n".join(texts))
    # A list's digest has no words of its own.
    if posts := _POST.split(text)[1:]:
        for post in map(HeaderParser().parsestr, posts):
            yield from _written(post, _END_OF_DIGEST.split(str(post.get_payload()))[0], name)
    elif not any(part.get_content_type() == "multipart/digest" for part in mime.walk()):
        yield from _written(mime, text, name)


def _written(mime: Mime, text: str, name: str) -> Iterator[Message]:
    sender, date, subject = (_header(mime, field, name) for field in ("from", "date", "subject"))
    heading = Introduction(sender_name(without_direction_marks(sender)), subject=subject or None)
    try:
        sent: datetime.date | None = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        sent = parse_date(date)
    return messages(turns(_LINK.sub("", text), heading), sent, name)


def _is_withdrawn(mime: Mime, name: str) -> bool:
    """Thunderbird leaves deleted mail in the file, and Google's export of a mailbox has the drafts."""
    is_deleted = re.fullmatch(r"\d\w\w[89a-f]", str(mime["x-mozilla-status"]).strip())
    is_draft = re.search(r"\bDrafts?\b", str(mime["x-gmail-labels"])) and "Draft" not in name
    return bool(is_deleted or is_draft)


def _shown_parts(part: Mime, name: str) -> list[Mime]:
    kind = part.get_content_type()
    if kind == "multipart/encrypted" or "pkcs7-mime" in kind:
        raise InputError(f"{name} is encrypted: save a decrypted copy")
    if kind == "message/rfc822" and part.is_multipart():
        return [part]
    if kind.startswith("multipart/"):
        if not part.is_multipart() and str(part.get_payload()).strip():
            raise ValueError("its parts' boundary was not found")
        forms = [_shown_parts(each, name) for each in part.get_payload() if isinstance(each, Mime)]
        # The last form is the richest, and only HTML shows what is struck out.
        if kind == "multipart/alternative":
            return next(filter(None, reversed(forms)), [])
        return [each for form in forms for each in form]
    is_text = kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment"
    return [part] if is_text and part.get_payload() else []


def _text(part: Mime, name: str, encoding: str | None) -> str:
    data = part.get_payload(decode=True)
    if any(isinstance(each, InvalidBase64LengthDefect) for each in part.defects):
        raise ValueError("the library gives such a body undecoded")
    declared = part.get_content_charset()
    named = declared if declared in ("utf-16", "utf-16le", "utf-16be", "utf-7") else encoding
    text = re.sub(r"\r\n?", "\n", decode(data if isinstance(data, bytes) else b"", name, named, declared))
    if part.get_content_subtype() == "html":
        return as_plain_text(text, name)
    is_deleting = [str(part.get_param(each)).lower() for each in ("format", "delsp")] == ["flowed", "yes"]
    return _SOFT_BREAK.sub("", text) if is_deleting else text


def _header(mime: Mime, field: str, name: str) -> str:
    raw = next((value for key, value in mime.raw_items() if key.lower() == field), "")[:_LONGEST_FIELD]
    value = raw if raw.isascii() and raw.isprintable() else decode(raw.encode(errors="surrogateescape"), name)
    texts: list[str] = []
    # Apart, because the library mangles plain UTF-8 beside encoded words.
    for index, part in enumerate(_ENCODED_WORDS.split(value)):
        try:
            words = decode_header(part) if index % 2 else [(part, None)]
        except HeaderParseError:
            words = [(part, None)]
        texts += (word if isinstance(word, str) else decode(word, name, None, code) for word, code in words)
    return " ".join(without_terminal_codes("".join(texts)).split())
