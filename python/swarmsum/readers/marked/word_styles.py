"""What a Word document's styles and numbering mean for its text."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

Properties: TypeAlias = dict[str, str]
"""Each property's value, by the name of its element."""

_INHERITED = ("vanish", "strike", "dstrike", "vertAlign", "position", "rFonts", "outlineLvl", "numId", "ilvl")
_DEEPEST_STYLE = 20


def properties(element: Any) -> Properties:
    found: Properties = {}
    for child in () if element is None else element.iterchildren("*"):
        namespace, brace, name = child.tag.rpartition("}")
        if name == "numPr":
            found |= properties(child)
        else:
            found[name] = child.get(namespace + brace + ("ascii" if name == "rFonts" else "val"), "")
    return found


class Styles:
    def __init__(self, load: Callable[[str], Any]) -> None:
        """`load` parses a part by its role. Styles may outweigh the text, so they wait until one is used."""
        self._load = cache(load)
        self._index = cache(lambda part, tag, key: _by_attribute(self._load(part), tag, key))
        self._resolved: dict[str | None, Properties] = {None: {}}

    def of(self, identifier: str | None, depth: int = 0) -> Properties:
        """A style's `name`, and those of its properties that bear on the text, with what it inherits."""
        if identifier not in self._resolved:
            own = properties(style := self._index("styles", "style", "styleId").get(identifier))
            found = dict(self.of(own.get("basedOn"), depth + 1)) if depth < _DEEPEST_STYLE else {}
            for group in () if style is None else style.iterchildren("{*}pPr", "{*}rPr"):
                found |= {key: value for key, value in properties(group).items() if key in _INHERITED}
            self._resolved[identifier] = found | {"name": own.get("name", str(identifier)).lower()}
        return self._resolved[identifier]

    def first_number(self, numbering: str, depth: int) -> int | None:
        """The number that a list starts from, or None if it has bullets."""
        listed = properties(self._index("numbering", "num", "numId").get(numbering))
        scheme = self._index("numbering", "abstractNum", "abstractNumId").get(listed.get("abstractNumId"))
        level = {} if scheme is None else properties(_by_attribute(scheme, "lvl", "ilvl").get(str(depth)))
        return None if level.get("numFmt", "none") in ("bullet", "none") else int(level.get("start") or 1)


def _by_attribute(parent: Any, tag: str, attribute: str) -> dict[str | None, Any]:
    return {
        each.get(each.tag.removesuffix(tag) + attribute): each for each in parent.iterchildren(f"{{*}}{tag}")
    }
