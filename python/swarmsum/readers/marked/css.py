"""What a page's own styles say of its text. No style sheet is fetched from the web."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

_RULE = re.compile(r"(?P<selectors>[^{}]*+)(?P<brace>[{}]|\Z)(?:(?P<body>[^{}]*+)\})?")
_RULE_OF_LOOKS = re.compile(
    r"(?<![^{}])[^{}]*+\{(?![^{}]*?(?:display|visibility|opacity|line-through|animation|max-height))[^{}]*+\}"
)

# A selector's names are tags, `.class`, `#id` and `[attribute`. Its steps are those of one element each.
_NAME = re.compile(r"[.#\[]?[\w-]+")
_ONE_NAME = re.compile(r"\w*+([.#][\w-]+)|\w+")
_ATTRIBUTE = re.compile(r"""\[([\w-]+)(?:([~^$*]?=)["']?([^\[\]"']*+)["']?)?\]""")
_STEP = re.compile(rf">|(?:[\w.#-]|{_ATTRIBUTE.pattern})++")
_PLAIN_SELECTOR = re.compile(rf"(?!>)(?:\s|{_STEP.pattern})++(?<!>)")
_COMBINATOR = re.compile(r"[\s>+~]")
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    **{"": str.__contains__, "*=": str.__contains__, "^=": str.startswith, "$=": str.endswith},
    **{"=": str.__eq__, "~=": lambda value, word: word in value.split()},
}

_HIDING = re.compile(
    r"""(?isx)(?<![\w-])(
        (display|visibility|opacity) \s*:\s* (none|hidden|collapse|0(?![.\d]))
            (\s*! | (?!.{0,2000};\s*\2\s*:))  # important, or not set again
        | mso-hide \s*:\s* all
        | text-decoration[\w-]* \s*: [\w ]*line-through
        | (left|top|text-indent) \s*:\s* -(\d{4}|999)  # off the screen
        | clip \s*:\s* rect\(\s* [01](px)?[ ,]+ [01](px)?[ ,]+ [01]\D
    )"""
)
_SHOWING = re.compile(
    r"display\s*:\s*+(?!none)|visibility\s*:\s*visible|opacity\s*:\s*1|animation|max-height\s*:\s*[1-9n]"
)
_NO_HEIGHT = re.compile(r"(?i)(?<![\w-])(max-)?height\s*:\s*0(?![.\d])")
_NO_OVERFLOW = re.compile(r"overflow(-y)?\s*:\s*hidden")
_NO_SIZE = re.compile(r"(?i)font-size\s*:\s*(0(?![.\d])|(1|0?\.\d+)p[xt])")
PAINT = re.compile(
    r"(?i)(?<![\w-])(color|background(?:-color|-image)?|text-shadow|z-index|position(?=\s*:\s*(?:abs|fix)))"
    r"\s*:([^;]*)"
)
# These mean the same in every site's sheet, which is seldom saved with a page.
_UNSEEN_CLASSES = {
    *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"),
    *("line-through", "text-decoration-line-through", "strikethrough"),
}
_RULES_TRIED = 20


class StyleSheet:
    def __init__(self, page: Any) -> None:
        self._rules: dict[str, str] = defaultdict(str)
        """The declarations for each tag, `.class` and `#id`."""
        self.hiding: dict[str, list[tuple[list[str], str]]] = {}
        """By its last name, the steps of each selector that hides or strikes out, and its declarations."""
        self._shown: set[str] = set()
        """What some rule shows, no other rule hides."""
        for sheet in page.iter("style"):
            depth = sheet.get("media") == "print"
            for selectors, brace, body in _RULE.findall(sheet.text or ""):
                for selector in selectors.rpartition("*/")[2].replace("<!--", "").split(",") if body else ():
                    self._add(selector.strip(), body, is_conditional=depth > 0)
                depth += (brace == "{" and not body and "@" in selectors) - (brace == "}")

    def _add(self, selector: str, body: str, is_conditional: bool) -> None:
        bare = _ATTRIBUTE.sub(r"[\1", selector) if "[" in selector else selector
        subject = _NAME.findall(_COMBINATOR.split(bare)[-1].partition(":")[0]) or ["html"]
        name = next((each for each in subject if each[0] in ".#"), None)
        if _SHOWING.search(body):
            self._shown.update((each for each in _NAME.findall(bare) if each[0] in ".#["), subject[-1:])
        simple = None if is_conditional else _ONE_NAME.fullmatch(selector)
        is_plain = not is_conditional and len(selector) < 200 and _PLAIN_SELECTOR.fullmatch(selector)
        # Scripts show what is cloaked, and fade in what a tag or an attribute makes clear.
        if (
            is_plain
            and "-cloak" not in bare
            and _HIDING.search(body if name else body.replace("opacity", ""))
        ):
            steps = [step[0] for step in _STEP.finditer(selector)]
            self.hiding.setdefault(name or subject[-1], []).append((steps, body[:2000]))
            simple = None
        if not simple:
            # Whether the rule applies is not worked out, so the colours that it may set are unknown.
            body = ";".join(f"{k}:?" for k, _ in PAINT.findall(body) if k not in ("position", "z-index"))
        name = name or (subject[0].lower() if subject[0][0] != "[" else "html")
        self._rules[name] = f"{self._rules[name][-2000:]};{body}".rstrip(";")

    def of(self, element: Any, *, for_colour: bool = False) -> str:
        """An element's declarations, the strongest last."""
        if not self._rules:
            return str(element.get("style", ""))
        names = _names(element)
        trusted = names if for_colour else [each for each in names[1:] if each not in self._shown]
        found = [self._rules.get(name, "") for name in trusted]
        for name in () if for_colour else self.hiding.keys() & names:
            # A class that is shown outweighs a tag or an attribute that is hidden.
            is_shown = name in self._shown or (name[0] not in ".#" and not self._shown.isdisjoint(names[1:]))
            for steps, body in self.hiding[name][:_RULES_TRIED]:
                if (not is_shown or "line-through" in body) and _matches(element, steps):
                    found.append(body)
        return ";".join([*found, element.get("style", "")])


def adopt_saved_sheets(page: Any, folder: Path) -> None:
    """Give the page the rules that hide or show, from the sheets that a browser saved beside it."""
    for link in page.xpath("//link[@rel='stylesheet'][not(@media) or @media='all' or @media='screen']")[:20]:
        with suppress(OSError, ValueError):
            path = (folder / unquote(link.get("href", "").partition("?")[0])).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file() and path.stat().st_size < 2**20:
                link.addnext(sheet := page.makeelement("style"))
                sheet.text = PAINT.sub("", _RULE_OF_LOOKS.sub("", path.read_text("utf-8", "replace")))


def _names(element: Any) -> list[str]:
    if not element.attrib:
        return [element.tag]
    classes = (f".{name}" for name in element.get("class", "").split())
    return [element.tag, *(f"[{name}" for name in element.attrib), *classes, f"#{element.get('id')}"]


def _matches(element: Any, steps: list[str]) -> bool:
    candidates: Iterator[Any] = iter([element])
    for step in reversed(steps):
        if step == ">":
            candidates = islice(candidates, 1)
        elif (found := next((each for each in candidates if _fits(each, step)), None)) is None:
            return False
        else:
            candidates = islice(found.iterancestors(), 30)
    return True


def _fits(element: Any, step: str) -> bool:
    names, attributes = _conditions(step)
    return names.issubset(_names(element)) and all(
        name in element.attrib and _COMPARISONS[sign](element.get(name), value)
        for name, sign, value in attributes
    )


@lru_cache(maxsize=1024)
def _conditions(step: str) -> tuple[set[str], list[tuple[str, str, str]]]:
    return set(_NAME.findall(_ATTRIBUTE.sub("", step))), _ATTRIBUTE.findall(step)


def is_hidden(element: Any, style: str) -> bool:
    """Whether an element, with those declarations, is struck out or has no place on the screen."""
    if element.get("hidden") not in (None, "until-found"):
        return True
    return not _UNSEEN_CLASSES.isdisjoint(element.get("class", "").split()) or bool(
        _HIDING.search(style)
        or (_NO_HEIGHT.search(style) and _NO_OVERFLOW.search(style))
        # Layouts set no size on a container, whose children then set their own.
        or (_NO_SIZE.search(style) and len(element) == 0)
    )
