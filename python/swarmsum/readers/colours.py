"""Text that cannot be seen, because it has the colour of what is behind it."""

import re
from functools import lru_cache

from .blocks import GAP

WHITE = "ffffff"
CLEAR = "transparent"
TOLERANCE = 12
"""Colours look the same if red, green and blue each differ by no more than this, out of 255."""

_NAMED = {"white": WHITE, "black": "000000", "none": CLEAR}
_RGBA = re.compile(r"rgba?\( *(\d+)[, ]+(\d+)[, ]+(\d+)[,/ ]*(\d*\.?\d+)? *\)")
_HEX_OR_NAME = re.compile(r"#?([\da-f]{6}|[\da-f]{3})\b|[a-z]+")
_HEX = re.compile(r"[\da-f]{6}")


@lru_cache(maxsize=256)
def colour(written: str) -> str | None:
    """Six hexadecimal digits, or else a name. None if it cannot be told, as of a picture or a variable."""
    text = written.strip().lower()
    if match := _RGBA.match(text):
        opacity = float(match[4] or 1)
        solid = bytes(min(int(each[:4]), 255) for each in match.groups()[:3]).hex()
        return None if "url(" in text else solid if opacity >= 1 else None if opacity else CLEAR
    if "(" in text or not (match := _HEX_OR_NAME.match(text)):
        return None
    if digits := match[1]:
        return digits if len(digits) == 6 else "".join(2 * digit for digit in digits)
    return None if match[0] in ("inherit", "initial", "unset", "auto") else _NAMED.get(match[0], match[0])


@lru_cache(maxsize=256)
def blends_in(ink: str | None, ground: str | None) -> bool:
    if ink is None or ground is None:
        return False
    if not (_HEX.fullmatch(ink) and _HEX.fullmatch(ground)):
        return ink in (ground, CLEAR)
    return all(
        abs(a - b) <= TOLERANCE for a, b in zip(bytes.fromhex(ink), bytes.fromhex(ground), strict=True)
    )


def what_is_seen(text: str, ground: str | None) -> str:
    """In place of text that blends in: a space that parts words, and a gap if the text is blacked out."""
    if blends_in("000000", ground) and text.strip():
        return text.replace(text.strip(), GAP)
    return " " if text[-1:].isspace() else ""
