"""The ZIP archives of XML that office programs save."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from lxml import etree

from ..errors import InputError
from .decoding import SIZE_LIMIT, too_large
from .source import Source

# Office keeps an encrypted file in the container of its old formats.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Real documents pack to a twentieth or so. Only a small archive may pack much tighter.
_PACKING_LIMIT = 150
_SMALL_ARCHIVE = 8 * 2**20
_BROKEN = (BadZipFile, zlib.error, etree.LxmlError, EOFError, OSError, RuntimeError, ValueError, LookupError)
ELEMENTS_ONLY = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True}
"""A parser's settings. Every child is then an element, and no other file is opened."""


@contextmanager
def opened(source: Source, kind: str, *errors: type[Exception]) -> Iterator[ZipFile]:
    """The file as an archive that is safe to unpack. While it is open, `errors` mean that it is corrupt."""
    if source.data.startswith(_OLE_SIGNATURE):
        raise InputError(
            f"{source.name} is encrypted, or in an old format: save it as {kind} without a password"
        )
    broken: tuple[type[Exception], ...] = (*_BROKEN, *errors)
    try:
        with ZipFile(BytesIO(source.data)) as archive:
            _check_size(archive, source.name)
            yield archive
    except InputError:
        raise
    except broken as error:
        if getattr(error, "code", None) == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        cause = " ".join(str(error).split())[:100]
        raise InputError(f"{source.name} is corrupt or not {kind} ({cause}): save it again") from error


def _check_size(archive: ZipFile, name: str) -> None:
    # zipfile yields no more than the size that a member declares.
    members = archive.infolist()
    if sum(member.file_size for member in members) > SIZE_LIMIT:
        raise too_large(f"{name} unpacks to")
    # Only a bitmap has reason to pack so well, and none is opened.
    packed = (each for each in members if each.file_size > _PACKING_LIMIT * each.compress_size)
    if sum(each.file_size for each in packed if "/media/" not in each.filename) > _SMALL_ARCHIVE:
        raise InputError(
            f"{name} unpacks to over {_PACKING_LIMIT} times its size, "
            "as a zip bomb does: save its text in another format"
        )


def parsed(archive: ZipFile, part: str | None) -> Any:
    """A part's root, which is empty if there is no such part."""
    if part not in archive.namelist():
        return etree.Element("absent")
    return etree.fromstring(archive.read(str(part)), etree.XMLParser(**ELEMENTS_ONLY))


def parsed_in_turn(archive: ZipFile, part: str, *names: str) -> Iterator[Any]:
    """A part's elements of those names, each as soon as it has been parsed."""
    if part in archive.namelist():
        with archive.open(part) as file:
            tags = [f"{{*}}{name}" for name in names]
            yield from (element for _, element in etree.iterparse(file, tag=tags, **ELEMENTS_ONLY))


def streamed(archive: ZipFile, part: str, *names: str) -> Iterator[Any]:
    """The same of a large part: each is dropped once it has been read."""
    if part not in archive.namelist():
        raise LookupError(f"it has no {part}")
    for element in parsed_in_turn(archive, part, *names):
        yield element
        element.clear()
        if (before := element.getprevious()) is not None:
            element.getparent().remove(before)


def related(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by their role and by their id."""
    folder, name = posixpath.split(part)
    found = {}
    for link in parsed(archive, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.join(folder, link.get("Target", "")).lstrip("/")
        found[link.get("Type", "").rpartition("/")[2]] = found[link.get("Id", "")] = target
    return found


def attributes(element: Any) -> dict[str, str]:
    """Under their names without a namespace."""
    return {key.rpartition("}")[2]: value for key, value in element.items()}
