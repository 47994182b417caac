"""What an element acts as, given its attributes: hidden text, an exponent, a note's mark or a formula."""

import re
from itertools import islice
from typing import Any

from ..notation import from_font
from .css import is_hidden

INLINE = {
    *("a", "abbr", "b", "bdi", "bdo", "big", "br", "button", "cite", "code", "dfn", "em", "font", "i", "img"),
    *("ins", "kbd", "label", "mark", "math", "q", "ruby", "samp", "small", "span", "strong", "sub", "sup"),
    *("time", "tt", "u", "var", "wbr"),
}

_SHIFTED = re.compile(r"(?i)vertical-align\s*:\s*(sup|sub)")
_LIFTED = re.compile(
    r"(?i)\bsup(er|erscript)?\b|(?<![\w-])top\s*:\s*-|vertical-align\s*:\s*(top|text-top|[\d.])"
)
_BLOCK_STYLE = re.compile(r"(?i)display\s*:\s*block")
_PICTURE_FONT = re.compile(r"""(?i)font-family\s*:[\s"']*(symbol|wingdings)["']?\s*([,;]|$)""")
_FORMULA_NAMES = re.compile(r"(?i)math|tex\b|equation|formula")
_MARK_NAMES = re.compile(r"(?i)note|\b(fn|x?ref|cite|citation)")
_UNRAISED_MARK = re.compile(r"\[\d+\]|\d{1,3}|[¶#]")
_SMALL_NUMBER = re.compile(r"\[?[-−]?\d{1,3}\]?")
_DRAWN = re.compile(
    r"\b(?:(?P<box>checkbox-off)|(?P<badge>badge|chip|pill)|(?P<alert>alert|callout)"
    r"|(?:fa|bi|icon|glyphicon)-(?:(?P<tick>check|ok)|(?P<cross>times|xmark|x|close|remove)))\b"
)
_SIDE_NOTES = {"sidenote", "marginnote", "footnote"}
# Second copies, links to a heading or back from a note, and Word's comments.
_CLUTTER = {"katex-html", "headerlink", "mw-editsection", "footnote-backref", "msocomanchor", "msocomtxt"}


def role_of(element: Any, style: str, before: str, outer_role: str, opens_a_note: bool) -> str:
    """A tag, `gap` or `side note`. A symbol's letter is replaced by the symbol on the way."""
    if classes := element.get("class", ""):
        _spell_out_looks(element, classes, before, outer_role)
    tag: str = element.tag
    if font := _PICTURE_FONT.search(f"{style};font-family:{element.get('face')}"):
        # Mail programs also leave these fonts on whole lines, which no browser then draws in them.
        text = element.text or ""
        element.text = from_font(text, font[1]) if 0 < len(text.strip()) < 4 else element.text
    # A formula is often given twice: drawn for the eye, and as MathML for a screen reader.
    is_spoken = "mathml" in classes.lower() or tag == "mjx-assistive-mml"
    if classes in _CLUTTER or (is_hidden(element, style) and tag not in ("html", "body") and not is_spoken):
        return "del"
    if tag == "img" and _FORMULA_NAMES.search(classes):
        return "del" if "fallback" in classes else "gap"
    if tag == "script" and element.get("type", "").startswith("math/"):
        drawn = element.getprevious()
        return "del" if drawn is not None and "MathJax" in drawn.get("class", "") else "gap"
    if classes in ("num", "den") and "frac" in element.getparent().get("class", ""):
        return "sup" if classes == "num" else "sub"
    touches_a_word = before[-1:].strip() not in "([§-–#/$€£"
    if tag == "a" and "#" in element.get("href", ""):
        mark = element.text or ""
        is_raised = outer_role == "sup" or (len(element) == 1 and element[0].tag == "sup" and not mark)
        if (
            is_raised
            or (opens_a_note and mark.isdecimal())
            or (touches_a_word and _UNRAISED_MARK.fullmatch(mark))
        ):
            return "del"
    # What a number that touches the text is, only its name or its style can say.
    if tag in INLINE and touches_a_word and _SMALL_NUMBER.fullmatch("".join(islice(element.itertext(), 4))):
        if _MARK_NAMES.search(f"{classes} {element.get('role')}"):
            return "del"
        if _LIFTED.search(f"{classes};{style}"):
            return "sup"
    if tag != "span":
        return tag
    if classes in _SIDE_NOTES:
        return "side note"
    if shifted := _SHIFTED.search(style):
        return shifted[1].lower()
    return "div" if _BLOCK_STYLE.search(style) else tag


def _spell_out_looks(element: Any, classes: str, before: str, outer_role: str) -> None:
    """Put in its text what only a style sheet shows: an empty box, a cell's tick, or room around a label."""
    if not (named := _DRAWN.search(classes)):
        return
    text = element.text or ""
    if named["box"] and not text and len(element) == 0:
        element.tag, element.text = "span", "☐ "
    elif (named["tick"] or named["cross"]) and outer_role == "td" and not text:
        element.text = "✓" if named["tick"] else "✗"
    elif named["badge"] and before[-1:].isalnum() and text[:1].isalnum():
        element.text = f" {text}"
    elif named["alert"] and len(element) and not text.strip() and (element[0].tail or "")[:1].isupper():
        element[0].tail = f" {element[0].tail}"
