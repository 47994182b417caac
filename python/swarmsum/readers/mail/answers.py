"""Answers that a replier typed into the message that they quote."""

import re
from functools import cache

from ..blocks import Piece
from ..replies import ANSWERED
from .introductions import FULL_LINE
from .names import tag_of, tags
from .quotes import Turn
from .signatures import own_words, said

_NAME = r"[^\W\d_][\w.]{0,20}(?: [\w.]{1,20})?"
# At the start of a line or a sentence: "[Ann]", "<Ann>", "Ann>", and then "(Ann)" and "Ann:" or "Ann -",
# which also address someone, or give them a task.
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
    rf"\b{_ANSWERS}\w*(?! from| by)( \w+){{0,4}} ({_BELOW})\b|(回复|答复|见).{{0,6}}[红蓝][色字]"
    rf"|\b({_ANSWERS}|see|siehe|voir)[^.]{{0,40}}\b({_INSIDE})\b"
)
_REQUEST = re.compile(r"(?i)\b(please|(can|could|would|will) you|bitte|merci de|يرجى|أرجو)\b|请|[?؟？]$")
_LAST_WORDS = 160


def hides_answers(turn: Turn, reply: Turn) -> bool:
    """Whether someone wrote into it, in a way that does not tell which words are theirs."""
    words = "" if reply.answered else _last_words(reply).lower()
    is_announced = _WHERE.search(words) and _ANNOUNCEMENT.search(words)
    return bool(is_announced) or any(_STRANGE_TAG.match(line) for line in turn.lines if ">" in line)


def take_answers(found: list[Turn]) -> None:
    """Moves every "[Ann] No." out of the turn that it was typed into, and to its writer's."""
    writers: dict[frozenset[str], Turn] = {}
    for turn in found:
        writers |= dict.fromkeys(tags(turn.sender), turn)
        if turn is not found[0] and _MAY_HAVE_TAG.search("".join(turn.lines)):
            _take(turn, writers)


def _take(turn: Turn, writers: dict[frozenset[str], Turn]) -> None:
    lines, turn.lines, start = turn.lines[::-1], [], 0
    sure: set[str] = set()
    points_here = cache(lambda writer: not (last := _last_words(writer)) or _POINTER.search(last))
    while lines:
        line = lines.pop()
        found = _TAG.finditer(line) if _MAY_HAVE_TAG.search(line) else ()
        named = ((tag, writers.get(tag_of(tag[tag.lastindex or 0]), turn)) for tag in found)
        tag, writer = next((each for each in named if each[1] is not turn), (None, turn))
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
        above = said(turn.lines[start:], None)
        # Nothing shows where an answer ends, so that below one, only what the next answers is the sender's.
        sure.update(above[-1:] if start else above)
        asked = [text for text in above[-1:] if text not in turn.answered]
        if is_sure or points_here(writer) or "".join(asked).endswith(tuple("?؟？")):
            pieces = [Piece(text, level=ANSWERED, speaker=turn.sender) for text in asked]
            pieces += (each._replace(speaker=writer.sender) for each in own_words(rest, None))
            writer.typed.append((line[tag.start() :], pieces))
            turn.has_tags = True
        else:
            turn.lines += line[tag.start() :].lstrip("-–*• "), *rest[1:], ""
        start = len(turn.lines)
    if start:
        turn.doubtful |= {each.text for each in own_words(turn.lines, turn.sender)} - sure


def _last_words(turn: Turn) -> str:
    return " ".join(said(turn.lines, turn.sender))[-_LAST_WORDS:]


def _runs_on(line: str, following: str) -> bool:
    return not line or following[0].islower() or (line[-1] not in ".!?؟。" and len(line) > FULL_LINE)
