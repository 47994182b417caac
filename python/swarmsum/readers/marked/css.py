"""What a page's own styles say of its text. No style sheet is fetched from the web."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

_RULE = re.compile(r"(?P<selectors>[^{}]*+)(?P<brace>[{}]|\Z)(?:(?P<body>[^{}]*+)\})?")
_RULE_OF_LOOKS = re.compile(
    r"(?<![^{}])[^{}]*+\{(?![^{}]*?(?:display|visibility|opacity|line-through|animation|max-height))[^{}]*+\}"
)

_ARGUMENTS = r"""\((?:[^()]|\([^()]*+\))*+\)"""
_SELECTOR = re.compile(rf"(?:[^,(\[]|{_ARGUMENTS}|\[[^\[\]]*+\])++")
# A selector's names are tags, `.class`, `#id` and `[attribute`. Its steps are those of one element each.
_NAME = re.compile(r"[.#\[]?(?:[\w-]|\\.)+")
_ONE_NAME = re.compile(r"\w*+([.#][\w-]+)|\w+")
_NOT_NAME = re.compile(rf"(?<!\\):[\w-]*+(?:{_ARGUMENTS})?|(?:[~|^$*]?=[^\[\]]*+)?\]")
_COMBINATOR = re.compile(r"[\s>+~]+")
# Scripts show what is cloaked, and give a page or a box the class that it is waiting for.
_AWAITS_SCRIPT = re.compile(r"-cloak|:not\(:defined|:not\([.\[][^()]*\)\S*[\s>]+[^\s+~]")
_MOST_STEPS = 6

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


class _Hiding(NamedTuple):
    selector: str
    declarations: str
    strength: tuple[float, int]


class StyleSheet:
    def __init__(self, page: Any) -> None:
        self._rules: dict[str, str] = defaultdict(str)
        """The declarations for each tag, `.class` and `#id`."""
        self._hiding: dict[str, list[_Hiding]] = defaultdict(list)
        """The rules that hide or strike out, by their last names."""
        self._shown: dict[str, tuple[float, int]] = {}
        """For each name, the strongest rule that shows it. A script may make that one apply."""
        self._order = count()
        for sheet in page.iter("style"):
            depth = sheet.get("media") == "print"
            for selectors, brace, body in _RULE.findall(sheet.text or ""):
                listed = selectors.rpartition("*/")[2].replace("<!--", "")[:20_000]
                for selector in _SELECTOR.findall(listed) if body else ():
                    self._add(selector.strip()[:200], body, is_conditional=depth > 0)
                depth += (brace == "{" and not body and "@" in selectors) - (brace == "}")
        self.hidden: dict[Any, str] = dict(self._hidden(page)) if self._hiding else {}
        """The declarations that hide each element."""

    def _add(self, selector: str, body: str, is_conditional: bool) -> None:
        steps = _COMBINATOR.split(_NOT_NAME.sub("", selector))
        subject = _names_in(steps[-1]) or ["*"]
        name = next((each for each in subject if each[0] in ".#"), None)
        if _SHOWING.search(body):
            is_timed = is_conditional or "animation" in body
            strength = (math.inf, 0) if is_timed else self._strength(selector, body)
            for each in (subject[-1], *(e for e in _names_in(" ".join(steps)) if e[0] in ".#[")):
                self._shown[each] = max(strength, self._shown.get(each, strength))
        simple = None if is_conditional else _ONE_NAME.fullmatch(selector)
        # Scripts fade in what is clear by its tag, an attribute or the lack of a class.
        if (
            _HIDING.search(body if name and ":not(" not in selector else body.replace("opacity", ""))
            and not (is_conditional or _AWAITS_SCRIPT.search(selector))
            and len(steps) <= _MOST_STEPS
        ):
            rule = _Hiding(selector, body[:2000], self._strength(selector, body))
            self._hiding[name or subject[-1]].append(rule)
            simple = None
        if not simple:
            # Whether the rule applies is not worked out, so the colours that it may set are unknown.
            body = ";".join(f"{k}:?" for k, _ in PAINT.findall(body) if k not in ("position", "z-index"))
        name = name or (subject[0].lower() if subject[0][0] not in "[*" else "html")
        self._rules[name] = f"{self._rules[name][-2000:]};{body}".rstrip(";")

    def _strength(self, selector: str, body: str) -> tuple[float, int]:
        """Its place in the cascade."""
        weights = (100 if each[0] == "#" else 10 if each[0] in ".[" else 1 for each in _names_in(selector))
        return sum(weights) + 10_000 * ("important" in body), next(self._order)

    def _hidden(self, page: Any) -> Iterator[tuple[Any, str]]:
        tried = {each: rules for each in page.iter("*") if (rules := self._rules_that_may_hide(each))}
        if not tried:
            return
        from .selectors import wrapped

        for each in wrapped(page, tried):
            rules = tried[each.etree_element]
            if found := [rule.declarations for rule in rules if each.matches_selector(rule.selector)]:
                yield each.etree_element, ";".join(found)

    def _rules_that_may_hide(self, element: Any) -> list[_Hiding]:
        names, found = _names(element), []
        for name in self._hiding.keys() & ["*", *names]:
            # A class that is shown outweighs a tag or an attribute that is hidden.
            rivals = [name] if name[0] in ".#" else [name, *names[1:]]
            shown = max(self._shown.get(each, (0, 0)) for each in rivals)
            rules = self._hiding[name][:_RULES_TRIED]
            found += [each for each in rules if each.strength > shown or "line-through" in each.declarations]
        return found

    def of(self, element: Any, *, for_colour: bool = False) -> str:
        """An element's declarations, the strongest last."""
        if not self._rules:
            return str(element.get("style", ""))
        names = _names(element)
        trusted = names if for_colour else [each for each in names[1:] if each not in self._shown]
        found = [self._rules.get(name, "") for name in trusted]
        return ";".join(
            [*found, "" if for_colour else self.hidden.get(element, ""), element.get("style", "")]
        )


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


def _names_in(selector: str) -> list[str]:
    return [name.replace("\\", "") for name in _NAME.findall(selector)]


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
