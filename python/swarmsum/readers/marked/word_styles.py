"""What a Word document's styles and numbering mean for its text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from typing import Any, TypeAlias
from zipfile import ZipFile

from lxml import etree

from ..archives import attributes
from ..decoding import decode

Properties: TypeAlias = dict[str, str]
"""Each property's value, by the name of its element."""

UNKNOWN = "?"
"""The colour of a pattern, a picture, or whatever else may be behind a text."""

_INHERITED = {
    *("vanish", "strike", "dstrike", "vertAlign", "position", "rFonts", "color", "shd", "highlight"),
    *("outlineLvl", "numId", "ilvl"),
}
_DEEPEST_STYLE = 20
_LONGEST_STYLE = 50_000
_ROOT = re.compile(r"<\w[^<>]{0,9999}>")
_OPENING = re.compile(
    r"""<(?P<tag>(?:\w++:)?(?P<name>style|num|abstractNum))\s[^<>]*?Id=["'](?P<id>[^<>"']*)[^<>]*>"""
)


def properties(element: Any) -> Properties:
    found: Properties = {}
    for child in () if element is None else element.iterchildren("*"):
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
        self._archive, self._part = archive, part
        self._parts: dict[str, tuple[str, Iterator[re.Match[str]], dict[Any, re.Match[str]]]] = {}
        """Each part's XML, and the openings of its definitions: those still to find, and those found."""
        self.first_number, self._find = cache(self._first_number), cache(self._parsed)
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

    def _first_number(self, numbering: str, depth: int) -> int | None:
        """The number that a list starts from, or None if it has bullets, letters or numbers such as 4.2."""
        listed = properties(self._find("numbering", "num", numbering))
        scheme = self._find("numbering", "abstractNum", listed.get("abstractNumId"))
        levels = () if scheme is None else scheme.iterchildren("{*}lvl")
        level = properties(
            next((each for each in levels if attributes(each).get("ilvl") == str(depth)), None)
        )
        is_plain = level.get("numFmt") == "decimal" and level.get("lvlText", "").count("%") < 2
        return int(level.get("start") or 1) if is_plain else None

    def _parsed(self, role: str, name: str, identifier: str | None) -> Any:
        """Styles may far outweigh the text, so only those that are wanted are parsed."""
        if role not in self._parts:
            part = self._part(role)
            data = decode(self._archive.read(part), part) if part in self._archive.namelist() else ""
            self._parts[role] = data, _OPENING.finditer(data), {}
        data, unseen, seen = self._parts[role]
        key = name, escape(str(identifier), quote=False)
        while key not in seen and (opening := next(unseen, None)):
            seen[opening["name"], opening["id"]] = opening
        if not (opening := seen.get(key)) or not (root := _ROOT.search(data, 0, opening.start())):
            return None
        end = data.find(f"</{opening['tag']}>", opening.start(), opening.start() + _LONGEST_STYLE)
        # The root declares the prefixes, and the parser closes what is left open.
        parser = etree.XMLParser(recover=True, resolve_entities=False)
        return etree.fromstring(root[0] + data[opening.start() : max(end, opening.end())], parser)[0]
