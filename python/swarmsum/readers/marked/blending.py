"""A page's text that has the colour of what is behind it."""

from typing import Any

from lxml import etree

from ..colours import CLEAR, WHITE, blends_in, colour, what_is_seen
from .css import PAINT, StyleSheet

_OLDER_PAINT = {"color": "color", "bgcolor": "background", "background": "background-image"}
_HAS_COLOURS = etree.XPath(
    "boolean(//style | //*[@color or contains(translate(@style, 'COLR', 'colr'), 'color')])"
)
_IS_LINKED = etree.XPath("boolean(//link[contains(@rel, 'stylesheet')] | //style[contains(., '@import')])")


def erase_blended_text(page: Any, sheet: StyleSheet) -> None:
    if not _HAS_COLOURS(page):
        return
    is_linked = _IS_LINKED(page)
    # Each open element's ink and ground, and whether its text blends in.
    opened: list[tuple[str | None, str | None, bool]] = [(None, WHITE, False)]
    blended, has_seen_text = [], False
    for event, element in etree.iterwalk(page, events=("start", "end")):
        if event == "start":
            ink, ground, is_blended = opened[-1]
            if (painted := _painted(element, sheet, ink, ground)) != (ink, ground):
                is_blended = blends_in(*painted) and (not is_linked or _is_among_plain_text(element))
            opened.append((*painted, is_blended))
        else:
            opened.pop()
        field = "text" if event == "start" else "tail"
        if (text := getattr(element, field)) and not text.isspace():
            if opened[-1][2]:
                blended.append((element, field, what_is_seen(text, opened[-1][1])))
            elif field == "tail" or element.tag not in ("style", "script", "title"):
                has_seen_text = True
    # Text that is all white was written in a dark window, as mail may be.
    for element, field, text in blended if has_seen_text else ():
        setattr(element, field, text)


def _painted(
    element: Any, sheet: StyleSheet, ink: str | None, ground: str | None
) -> tuple[str | None, str | None]:
    """An element's ink and ground, given its parent's."""
    if element.tag == "a":
        ink = None
    declared = [
        (_OLDER_PAINT[name], value) for name, value in element.items() if name in _OLDER_PAINT and value
    ]
    for key, value in declared + PAINT.findall(sheet.of(element, for_colour=True)):
        if (key := key.lower()) == "color":
            ink = colour(value)
        elif (behind := colour(value)) != CLEAR:
            # A picture, a shadow, or whatever a positioned element lies over, has no one colour.
            if key not in ("background", "background-color") or "url(" in value:
                return ink, None
            ground = behind
    return ink, ground


def _is_among_plain_text(element: Any) -> bool:
    """A linked sheet may paint any box. Text that was coloured by itself is on its neighbours' ground."""
    parent = element.getparent()
    if parent is None or element.get("class"):
        return False
    neighbours = (each for each in (element.getprevious(), element.getnext()) if each is not None)
    texts = [parent.text, element.tail, *(each.text for each in neighbours if not each.attrib)]
    return any(text and not text.isspace() for text in texts)
