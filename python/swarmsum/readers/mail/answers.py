"""Answers that a replier typed into the message that they quote."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..blocks import Piece
from ..replies import ANSWERED
from .names import tag_of, tags
from .quotes import Turn
from .signatures import own_words

_NAME = r"[^\W\d_][\w.]{0,20}(?: [\w.]{1,20})?"
# The last two forms also address someone, or give them a task.
_TAG = re.compile(
    r"(?:^[-*•\s]*+|(?<=[.!?؟。？]) ?[-–]? ?|(?<= )(?=\[[^\[\]]{1,40}\]:? ?\w))"
    rf"(?:\[([^\[\]]{{1,40}})\]|<({_NAME})>|({_NAME})>+|\(({_NAME})\)(?=.)|({_NAME})(?: ?[:：]| [-–] ))[:\s]*"
)
_SURE_FORMS = 3
_MAY_HAVE_TAG = re.compile(r"[\[>(:：–]|- ")
_STRANGE_TAG = re.compile(r"[A-Z]{2,3}>+ ")
# Model-written: how a reply points to what it quotes, how it says that it wrote there, and a request.
_BELOW = "below|unten|ci-dessous|abajo|أدناه"
_POINTER = re.compile(rf"(?i)\b(in-?line|{_BELOW})\b|见下|如下")
_ANSWERS = (
    r"(?<!['’]s )(?<!his )(?<!her )(?<!the )(?<!their )"
    r"(answer|comment|response|repl[iy]|antwort|kommentar|anmerkung|réponse|respuesta|ردود|إجاب)"
)
_INSIDE = "in-?line|in (red|blue|green|bold|caps|rot|blau)|en (rouge|bleu|rojo)|بالأحمر|باللون"
_WHERE = re.compile(f"{_BELOW}|{_INSIDE}|红|蓝")
_ANNOUNCEMENT = re.compile(
    rf"(?i)\b{_ANSWERS}\w*(?! from| by)( \w+){{0,4}} ({_BELOW})\b|(回复|答复|见).{{0,6}}[红蓝][色字]"
    rf"|\b({_ANSWERS}|see|siehe|voir)[^.]{{0,40}}\b({_INSIDE})\b"
)
_REQUEST = re.compile(r"(?i)\b(please|(can|could|would|will) you|bitte|merci de|يرجى|أرجو)\b|请|[?؟？]$")
_LAST_WORDS = 160
_FULL_LINE = 60


class Answer(NamedTuple):
    writer: int
    """The index of their turn."""
    tagged: str
    """Its first line, as it was typed."""
    pieces: list[Piece]
    """What it answers, and then its own words."""


def hides_answers(turn: Turn, reply: Turn) -> bool:
    """Whether someone wrote into it, in a way that does not tell which words are theirs."""
    is_announced = not reply.answered and _announces(_last_words(reply))
    return is_announced or any(_STRANGE_TAG.match(line) for line in turn.lines if ">" in line)


@lru_cache
def _announces(text: str) -> bool:
    return bool(_WHERE.search(text.lower()) and _ANNOUNCEMENT.search(text))


def take_answers(found: list[Turn]) -> Iterator[list[Answer]]:
    """For each turn, every "[Ann] No." that was typed into it, which is taken out of its lines."""
    writers: dict[frozenset[str], int] = {}
    for index, turn in enumerate(found):
        writers |= dict.fromkeys(tags(turn.sender), index)
        may_have = index and _MAY_HAVE_TAG.search("".join(turn.lines))
        yield list(_take(found, index, writers)) if may_have else []


def _take(found: list[Turn], index: int, writers: dict[frozenset[str], int]) -> Iterator[Answer]:
    turn = found[index]
    lines, turn.lines, start = turn.lines[::-1], [], 0
    points_here: dict[int, bool] = {}
    while lines:
        line = lines.pop()
        named = (
            (tag, writers.get(tag_of(tag[tag.lastindex or 0]), index))
            for tag in (_TAG.finditer(line) if _MAY_HAVE_TAG.search(line) else ())
        )
        tag, writer = next((each for each in named if each[1] != index), (None, index))
        is_sure = tag and (tag.lastindex or 0) <= _SURE_FORMS
        # A name that opens a message is its greeting.
        is_greeting = tag and not (tag.start() or start or any(turn.lines))
        if tag is None or (not is_sure and (is_greeting or _REQUEST.search(line, tag.end()))):
            turn.lines.append(line)
            continue
        turn.lines += line[: tag.start()], ""
        rest = [line[tag.end() :]]
        while lines and lines[-1] and not _TAG.match(lines[-1]) and _runs_on(rest[-1], lines[-1]):
            rest.append(lines.pop())
        above = [each.text for each in own_words(turn.lines[start:], None) if not each.level][-1:]
        asked = [
            Piece(text, level=ANSWERED, speaker=turn.sender) for text in above if text not in turn.answered
        ]
        if writer not in points_here:
            points_here[writer] = not (said := _last_words(found[writer])) or bool(_POINTER.search(said))
        if is_sure or points_here[writer] or any(text.endswith(tuple("?؟？")) for text in above):
            words = [each._replace(speaker=found[writer].sender) for each in own_words(rest, None)]
            yield Answer(writer, line[tag.start() :], asked + words)
        else:
            turn.doubtful.add(text := "\n".join([line[tag.start() :].lstrip("-–*• "), *rest[1:]]))
            turn.lines += text, ""
        start = len(turn.lines)


def _last_words(turn: Turn) -> str:
    return " ".join(each.text for each in own_words(turn.lines, turn.sender) if not each.level)[-_LAST_WORDS:]


def _runs_on(line: str, following: str) -> bool:
    is_open = not line.endswith(tuple(".!?؟。"))
    return not line or following[0].islower() or (is_open and len(line) > _FULL_LINE)
