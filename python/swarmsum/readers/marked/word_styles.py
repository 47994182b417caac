"""What a Word document's styles and numbering mean for its text."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias
from zipfile import ZipFile

from ..archives import attributes, parsed_in_turn

Properties: TypeAlias = dict[str, str]
"""Each property's value, by the name of its element."""

UNKNOWN = "?"
"""The colour of a pattern, a picture, or whatever else may be behind a text."""

_INHERITED = {
    *("vanish", "strike", "dstrike", "vertAlign", "position", "rFonts", "color", "shd", "highlight"),
    *("outlineLvl", "numId", "ilvl"),
}
_DEEPEST_STYLE = 20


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
        self._unread: dict[str, Iterator[Any]] = {}
        self._read: dict[tuple[str, str | None], Any] = {}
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

    def first_number(self, numbering: str, depth: int) -> int | None:
        """The number that a list starts from, or None if it has bullets, letters or numbers such as 4.2."""
        listed = properties(self._find("numbering", "num", numbering))
        scheme = self._find("numbering", "abstractNum", listed.get("abstractNumId"))
        levels = () if scheme is None else scheme.iterchildren("{*}lvl")
        level = properties(
            next((each for each in levels if attributes(each).get("ilvl") == str(depth)), None)
        )
        is_plain = level.get("numFmt") == "decimal" and level.get("lvlText", "").count("%") < 2
        return int(level.get("start") or 1) if is_plain else None

    def _find(self, role: str, name: str, identifier: str | None) -> Any:
        """Styles may far outweigh the text, so they are parsed only as far as the one that is wanted."""
        if role not in self._unread:
            self._unread[role] = parsed_in_turn(
                self._archive, self._part(role), "style", "num", "abstractNum"
            )
        while (name, identifier) not in self._read and (
            element := next(self._unread[role], None)
        ) is not None:
            found = element.tag.rpartition("}")[2]
            self._read[found, element.get(f"{element.tag}Id")] = element
        return self._read.get((name, identifier))
