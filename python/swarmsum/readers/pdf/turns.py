"""Where a transcript's turns start. The line before one may be full, and have no stop."""

import re
from collections import Counter

from .lines import FINISHED, Line

_TIME = r"[\[(]?\d\d?(?::\d\d){1,2}(?: ?[AP]M)?[\])]?"
_NAME = r"[^\W\d_a-z][\w.'’-]{0,20}(?: [^\W_a-z][\w.'’-]{0,20}){0,3}"
_LABEL = re.compile(rf"(?:{_TIME} )?({_NAME})(?: {_TIME})?:(?: |$)")
_PARTICLES = r"(?: (?:v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|bin|al)){1,2}"
# As a company's directory has it: "Nair, Priya (Finance)" or "Jan van der Berg".
_LISTED_NAME = rf"{_NAME}(?:, {_NAME})?(?:{_PARTICLES} {_NAME})?(?: [(\[][^:()]{{1,40}}[)\]])?"
_HEADER = re.compile(rf"({_LISTED_NAME}) +(?:[-–|·] )?{_TIME}:?|{_TIME} ({_NAME})")
_LONGEST_TURN = 40


def is_turn_header(line: Line) -> bool:
    """Whether it is nothing but a name and a time."""
    return ":" in line.text and _HEADER.fullmatch(line.text) is not None


def turn_starts(lines: list[Line]) -> set[int]:
    """The lines that a speaker's name opens, and those under a name and a time."""
    names = {
        index: match[match.lastindex or 0]
        for index, line in enumerate(lines)
        if ":" in line.text and (match := _HEADER.fullmatch(line.text) or _LABEL.match(line.text))
    }
    counts, places = Counter(names.values()), list(names)
    headers = [index for index in places if is_turn_header(lines[index])]
    # In a short exchange no name need come twice.
    starts = {i for i in headers if len(headers) > 1 and (i == 0 or FINISHED.search(lines[i - 1].text))}
    for three in zip(places, places[1:], places[2:], strict=False):
        if three[2] - three[0] < 2 * _LONGEST_TURN and any(counts[names[index]] > 1 for index in three):
            # A name that is seen only once may be the end of a sentence's clause.
            starts |= {
                i
                for i in three
                if counts[names[i]] > 1
                or i == 0
                or FINISHED.search(lines[i - 1].text)
                or is_turn_header(lines[i])
            }
    return starts | {index + 1 for index in starts if is_turn_header(lines[index])}
