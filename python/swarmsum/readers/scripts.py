"""Which way a text runs."""

import re

_LETTERS = "\u05d0-\u05f2\u0621-\u064a\u066e-\u06d3\u06fa-\u08c9\ufb1d-\ufdfb\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_LEFT_TO_RIGHT = re.compile(rf"[^\W\d_{_LETTERS}]")


def is_right_to_left(text: str) -> bool:
    """By most of its letters, and not its first: an Arabic sentence may open with a Latin name."""
    count = len(RIGHT_TO_LEFT.findall(text))
    return count > 0 and count > len(_LEFT_TO_RIGHT.findall(text))
