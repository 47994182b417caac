"""What a Word document's styles and numbering mean for its text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html import unescape
from typing import Any, TypeAlias
from zipfile import ZipFile

from lxml import etree

from ..archives import ELEMENTS_ONLY, attributes
from ..blocks import TICK_BOXES

Properties: TypeAlias = dict[str, str]
"""Each property's value, by the name of its element."""

UNKNOWN = "?"
"""The colour of a pattern, a picture, or whatever else may be behind a text."""

LOOKS = {"vanish", "strike", "dstrike", "vertAlign", "position", "rFonts", "color", "highlight"}
"""The properties that may change what a run reads as."""

_INHERITED = {*LOOKS, "shd", "outlineLvl", "numId", "ilvl"}
_DEEPEST_STYLE = 20
_BYTES_AT_FIRST = 48_000
_LONGEST_STYLE = 50_000
# Searching for the id is many times faster than searching for the tag around it.
_ID = re.compile(rb"""Id=["']([^<>"']*)""")
_OPENING = re.compile(rb"<((?:(\w+):)?(style|num|abstractNum))\s")


def properties(element: Any) -> Properties:
    found: Properties = {}
    for child in () if element is None else element:
        namespace, brace, name = child.tag.rpartition("}")
        if name == "numPr":
            found |= properties(child)
        elif name == "shd":
            given = attributes(child)
            fill = given.get("fill", "auto") if given.get("val") in ("clear", "nil", None) else UNKNOWN
            found |= {} if fill == "auto" else {name: fill}
        else:
            found[name] = child.get(namespace + brace + ("ascii" if name == "rFonts" else "val"), "")
    return found


class Styles:
    def __init__(self, archive: ZipFile, part: Callable[[str], str]) -> None:
        """`part` names the part that has a role."""
        self._unread = cache(lambda role: _definitions(archive, part(role)))
        self._written: dict[tuple[str, str | None], bytes] = {}
        self._level = cache(self._read_level)
        # The parser closes what is left open.
        self._parser = cache(lambda: etree.XMLParser(recover=True, **ELEMENTS_ONLY))
        self._numbers: dict[str | None, dict[int, int]] = {}
        """Under each scheme of numbering, the last number at each depth."""
        self._begun: set[tuple[str, int]] = set()
        self._resolved: dict[str | None, Properties] = {None: {}}

    def of(self, identifier: str | None, depth: int = 0) -> Properties:
        """A style's `name`, and those of its properties that bear on the text, with what it inherits."""
        if identifier not in self._resolved:
            own = properties(style := self._find("styles", "style", identifier))
            found = dict(self.of(own.get("basedOn"), depth + 1)) if depth < _DEEPEST_STYLE else {}
            for group in () if style is None else style.iterchildren("{*}pPr", "{*}rPr"):
                found |= {key: value for key, value in properties(group).items() if key in _INHERITED}
            # A table's style shades its header or every other row.
            if (
                style is not None
                and style.find("{*}tblPr") is not None
                and style.find(".//{*}shd") is not None
            ):
                found["shd"] = UNKNOWN
            self._resolved[identifier] = found | {"name": own.get("name", str(identifier)).lower()}
        return self._resolved[identifier]

    def next_number(self, numbering: str, depth: int) -> int | None:
        """An item's number, or None if it has a bullet, a letter or a number such as 4.2."""
        scheme, level = self._level(numbering, depth)
        # Lists of one scheme count on together, but for one that says where it starts.
        numbers = self._numbers[scheme] = {
            k: n for k, n in self._numbers.get(scheme, {}).items() if k <= depth
        }
        if depth not in numbers or ("startOverride" in level and (numbering, depth) not in self._begun):
            numbers[depth] = int(level.get("startOverride") or level.get("start") or 1) - 1
        self._begun.add((numbering, depth))
        numbers[depth] += 1
        is_plain = level.get("numFmt") == "decimal" and level.get("lvlText", "").count("%") < 2
        return numbers[depth] if is_plain else None

    def box(self, numbering: str, depth: int) -> str:
        """What opens an item whose bullet is a box to tick."""
        bullet = self._level(numbering, depth)[1].get("lvlText", "")
        return f"{bullet} " if bullet in TICK_BOXES else ""

    def _read_level(self, numbering: str, depth: int) -> tuple[str | None, Properties]:
        listed = self._find("numbering", "num", numbering)
        scheme = properties(listed).get("abstractNumId")
        level: Properties = {}
        for definition in (self._find("numbering", "abstractNum", scheme), listed):
            for each in () if definition is None else definition.iter("{*}lvl", "{*}lvlOverride"):
                level |= properties(each) if attributes(each).get("ilvl") == str(depth) else {}
        return scheme, level

    def _find(self, role: str, name: str, identifier: str | None) -> Any:
        """Styles may far outweigh the text, so only those that are wanted are parsed."""
        while (name, identifier) not in self._written:
            if (found := next(self._unread(role), None)) is None:
                return None
            self._written[found[0]] = found[1]
        return etree.fromstring(self._written[name, identifier], self._parser())[0]


def _definitions(archive: ZipFile, part: str) -> Iterator[tuple[tuple[str, str], bytes]]:
    """Each style's or list's kind and id, with its XML. The usual ones come first, and spare the rest."""
    if part not in archive.namelist():
        return
    with archive.open(part) as file:
        data, end = b"", 0
        for size in (_BYTES_AT_FIRST, -1):
            data += file.read(size)
            if data.startswith((b"\xff\xfe", b"\xfe\xff")):
                data = (data + file.read()).decode("utf-16").encode()
            while identifier := _ID.search(data, end):
                start = data.rfind(b"<", end, identifier.start())
                if start < 0 or not (opening := _OPENING.match(data, start)):
                    end = identifier.end()
                    continue
                closing = data.find(b"</%b>" % opening[1], start, start + _LONGEST_STYLE)
                if closing < 0 and size > 0:
                    break
                end = identifier.end()
                xml = b'<root xmlns="w" xmlns:%b="w">%b' % (
                    opening[2] or b"w",
                    data[start : max(closing, end)],
                )
                yield (opening[3].decode(), unescape(identifier[1].decode())), xml
