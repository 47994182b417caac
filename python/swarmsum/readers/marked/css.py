"""What a page's own styles say of its text. No style sheet is fetched from the web."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ..colours import CLEAR, WHITE, blends_in, colour, what_is_seen

_RULE = re.compile(r"([^{}]*+)([{}]|\Z)(?:([^{}]*+)\})?")
_PLAIN = re.compile(r"[\w.# >-]{0,200}[.#][\w-]+")
_NAME = re.compile(r"[.#]?[\w-]+")
_ONLY_LOOKS = re.compile(
    r"(?<![^{}])[^{}]*+\{(?![^{}]*?(?:display|visibility|opacity|line-through|animation|max-height))[^{}]*+\}"
)
_HIDING = re.compile(
    r"(?is)(?<![\w-])((display|visibility|opacity)\s*:\s*(none|hidden|collapse|0(?![.\d]))"
    r"(\s*!|(?!.{0,2000};\s*\2\s*:))|mso-hide\s*:\s*all"
    r"|text-decoration[\w-]*\s*:[\w ]*line-through|(left|top|text-indent)\s*:\s*-(\d{4}|999)"
    r"|clip\s*:\s*rect\(\s*[01](px)?[ ,]+[01](px)?[ ,]+[01]\D)"
)
_NO_HEIGHT = re.compile(r"(?i)(?<![\w-])(max-)?height\s*:\s*0(?![.\d])")
_NO_SIZE = re.compile(r"(?i)font-size\s*:\s*(0(?![.\d])|(1|0?\.\d+)p[xt])")
# These mean the same in every site's sheet, which is seldom saved with a page.
_UNSEEN_CLASSES = {
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"),
    *("line-through", "text-decoration-line-through", "strikethrough"),
}
_SHOWING = re.compile(
    r"display\s*:\s*+(?!none)|visibility\s*:\s*visible|opacity\s*:\s*1|animation|max-height\s*:\s*[1-9n]"
)
_PAINT = re.compile(
    r"(?i)(?<![\w-])(color|background(?:-color|-image)?|text-shadow|z-index|position(?=\s*:\s*(?:abs|fix)))\s*:([^;]*)"
)
_OLDER_PAINT = {"color": "color", "bgcolor": "background", "background": "background-image"}
_HAS_COLOURS = etree.XPath(
    "boolean(//style | //*[@color or contains(translate(@style, 'COLR', 'colr'), 'color')])"
)
_IS_LINKED = etree.XPath("boolean(//link[contains(@rel, 'stylesheet')] | //style[contains(., '@import')])")


class StyleSheet:
    def __init__(self, page: Any) -> None:
        self._rules: dict[str, str] = defaultdict(str)
        """The declarations for each tag, `.class` and `#id`."""
        self._hiding: dict[str, list[list[str]]] = defaultdict(list)
        """The steps of longer selectors that hide or strike out, as `.price .old`, by their last name."""
        self._shown: set[str] = set()
        for sheet in page.iter("style"):
            depth = sheet.get("media") == "print"
            for selectors, brace, body in _RULE.findall(sheet.text or ""):
                for selector in selectors.rpartition("*/")[2].replace("<!--", "").split(",") if body else ():
                    self._add(selector.strip(), body, is_conditional=depth > 0)
                depth += (brace == "{" and not body and "@" in selectors) - (brace == "}")

    def _add(self, selector: str, body: str, is_conditional: bool) -> None:
        if _SHOWING.search(body):
            self._shown.update(re.findall(r"[.#][\w-]+", selector))
        if not is_conditional and (simple := re.fullmatch(r"\w*+([.#][\w-]+)|\w+", selector)):
            name = simple[1] or selector.lower()
        else:
            # Whether the rule applies is not worked out, so the colours that it may set are unknown.
            subject = re.split(r"[\s>+~]", selector)[-1]
            name = next(iter(re.findall(r"[.#][\w-]+", subject) or re.findall(r"^\w+", subject)), "html")
            if not is_conditional and _PLAIN.fullmatch(selector) and _HIDING.search(body):
                self._hiding[_NAME.findall(selector)[-1]].append(re.findall(r">|[^ >]+", selector))
            body = ";".join(
                f"{key}:?" for key, _ in _PAINT.findall(body) if key not in ("position", "z-index")
            )
        self._rules[name] = f"{self._rules[name][-2000:]};{body}".rstrip(";")

    def of(self, element: Any, *, for_colour: bool = False) -> str:
        """An element's declarations, the strongest last. What some rule shows, no other rule hides."""
        if not self._rules:
            return str(element.get("style", ""))
        if not element.attrib:
            return self._rules.get(element.tag, "") if for_colour else ""
        names = _names(element)
        names = [element.tag, *names] if for_colour else [each for each in names if each not in self._shown]
        found = [self._rules.get(name, "") for name in names]
        if any(_matches(element, steps) for name in names for steps in self._hiding.get(name, [])[:20]):
            found.append("display: none")
        return ";".join([*found, element.get("style", "")])


def adopt_saved_sheets(page: Any, folder: Path) -> None:
    """Give the page the rules that hide or show, from the sheets that a browser saved beside it."""
    for link in page.xpath("//link[@rel='stylesheet'][not(@media) or @media='all' or @media='screen']")[:20]:
        with suppress(OSError, ValueError):
            path = (folder / unquote(link.get("href", "").partition("?")[0])).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file() and path.stat().st_size < 2**20:
                link.addnext(sheet := page.makeelement("style"))
                sheet.text = _PAINT.sub("", _ONLY_LOOKS.sub("", path.read_text("utf-8", "replace")))


def _names(element: Any) -> list[str]:
    return [*(f".{name}" for name in element.get("class", "").split()), f"#{element.get('id')}"]


def _matches(element: Any, steps: list[str]) -> bool:
    candidates: Iterator[Any] = iter([element])
    for step in reversed(steps):
        if step == ">":
            candidates = islice(candidates, 1)
            continue
        wanted = set(_NAME.findall(step))
        if (
            found := next((each for each in candidates if wanted <= {each.tag, *_names(each)}), None)
        ) is None:
            return False
        candidates = islice(found.iterancestors(), 30)
    return True


def is_hidden(element: Any, style: str) -> bool:
    """Whether an element, with those declarations, is struck out or has no place on the screen."""
    if element.get("hidden") not in (None, "until-found"):
        return True
    return not _UNSEEN_CLASSES.isdisjoint(element.get("class", "").split()) or bool(
        _HIDING.search(style)
        or (_NO_HEIGHT.search(style) and re.search(r"overflow(-y)?\s*:\s*hidden", style))
        # Layouts set no size on a container, whose children then set their own.
        or (_NO_SIZE.search(style) and len(element) == 0)
    )


def erase_blended_text(page: Any, sheet: StyleSheet) -> None:
    """Take out the text that has the colour of what is behind it."""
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
    for key, value in declared + _PAINT.findall(sheet.of(element, for_colour=True)):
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
