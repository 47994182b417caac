"""The messages in a text, each under the header or the line that a mail program put above it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..blocks import Piece, without_terminal_codes
from ..replies import ANSWERED, Message
from ..source import Source
from .quotes import Turn, turns
from .signatures import own_words

_TAG = re.compile(r"(?:^[-*•\s]*|(?<=[.!?؟。]) *)\[([^\[\]]{1,40})\][:\s]*")
_FULL_LINE = 60


def documents(source: Source) -> Iterator[Message]:
    """A thread that was saved as text, whose first line opens the newest message's header."""
    _, *found = turns(without_terminal_codes("\n".join(source.text.splitlines())))
    return messages(found, source.name)


def messages(found: list[Turn], name: str) -> Iterator[Message]:
    """Oldest first, from a turn and those that it quotes."""
    own = found[0]
    answers = _take_tagged_answers(found)
    for index, turn in reversed(list(enumerate(found))):
        pieces: list[Piece] = []
        for piece in own_words(turn.lines, turn.sender):
            if asked := turn.answered.get(piece.text):
                speaker, last = asked.sender, own_words(asked.lines, asked.sender)[-1:]
                pieces += (Piece(each.text, level=ANSWERED, speaker=speaker) for each in last)
            else:
                pieces.append(piece._replace(speaker=turn.sender))
        pieces += answers[index]
        if any(piece.level != ANSWERED for piece in pieces):
            cited = {"title": turn.subject or own.subject, "author": turn.sender, "date": turn.date}
            holder = {"title": own.subject, "author": own.sender if index == 1 else None, "date": own.date}
            yield Message(name, pieces, cited, holder if index else None)


def _take_tagged_answers(found: list[Turn]) -> dict[int, list[Piece]]:
    """Moves each "[Ann] No." out of the turn that it was typed into, to Ann's index, with what it answers."""
    answers: dict[int, list[Piece]] = defaultdict(list)
    writers: dict[frozenset[str], int] = {}
    for index, turn in enumerate(found):
        writers |= dict.fromkeys(_tags(turn.sender or ""), index)
        lines, turn.lines, start = turn.lines[::-1], [], 0
        while lines:
            line = lines.pop()
            tags = ((tag, writers.get(frozenset(_words(tag[1])), index)) for tag in _TAG.finditer(line))
            tag, writer = next((each for each in tags if each[1] != index), (None, index))
            if tag is None:
                turn.lines.append(line)
                continue
            turn.lines += line[: tag.start()], ""
            answer = [line[tag.end() :]]
            while lines and lines[-1] and not _TAG.match(lines[-1]) and _runs_on(answer[-1], lines[-1]):
                answer.append(lines.pop())
            asked = [
                each for each in own_words(turn.lines[start:], None)[-1:] if each.text not in turn.answered
            ]
            answers[writer] += (Piece(each.text, level=ANSWERED, speaker=turn.sender) for each in asked)
            answers[writer] += (
                each._replace(speaker=found[writer].sender) for each in own_words(answer, None)
            )
            start = len(turn.lines)
    return answers


def _tags(sender: str) -> list[frozenset[str]]:
    """The whole name, each part of it, and the initials. A directory puts the surname first."""
    words = _words(" ".join(reversed(sender.partition("@")[0].split(","))))
    initials = "".join(word[0] for word in words)
    short = [*words, initials, initials[:1] + initials[-1:]]
    return [frozenset(words), *(frozenset([each]) for each in short if len(each) > 1)] if words else []


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"\b(\w)\.(?=\w\b)", r"\1", name.casefold()))


def _runs_on(line: str, following: str) -> bool:
    is_open = not line.endswith(tuple(".!?؟。"))
    return not line or following[0].islower() or (is_open and len(line) > _FULL_LINE)
