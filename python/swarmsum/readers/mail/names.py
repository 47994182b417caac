"""A sender's name, and the short forms with which they mark their words."""

import re
from functools import lru_cache

_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def without_direction_marks(text: str) -> str:
    return text if text.isascii() else _DIRECTION_MARKS.sub("", text).rstrip()


@lru_cache
def sender_name(address: str) -> str | None:
    """The display name, or the address where there is none."""
    name, *rest = re.split(r"<|\[mailto:", re.sub(r"(?i)^.* on behalf of ", "", address), maxsplit=1)
    # A list's archive turns the two round, and a list that resends adds its own name.
    if real := re.fullmatch(r"\S+(?:@| at )\S+ \((.+)\)|[\"' ]*(.+?)'? via .*", name):
        name = real[1] or real[2]
    return name.strip(" \xa0,،，\"'“”*(") or "".join(rest).partition(">")[0].strip(" ]") or None


@lru_cache
def tags(sender: str | None) -> list[frozenset[str]]:
    """The whole name, each part of it, and the initials. A directory puts the surname first."""
    words = _words(" ".join(reversed(re.split(r"[@(]", sender or "")[0].split(","))))
    initials = "".join(word[0] for word in words)
    short = [*words, initials, initials[:1] + initials[-1:]]
    return [frozenset(words), *(frozenset([each]) for each in short if len(each) > 1)] if words else []


def tag_of(text: str) -> frozenset[str]:
    return frozenset(_words(text))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"\b(\w)\.(?=\w\b)", r"\1", name.casefold()))
