"""The messages in a text, each under the header or the line that a mail program put above it."""

import datetime
from collections import defaultdict
from collections.abc import Iterator

from ..blocks import Piece, without_terminal_codes
from ..replies import ANSWERED, Message
from ..source import Source
from .answers import Answer, hides_answers, take_answers
from .dates import quoted_date
from .introductions import Introduction
from .quotes import Turn, turns
from .signatures import own_words


def documents(source: Source) -> Iterator[Message]:
    """A thread that was saved as text, whose first line opens the newest message's header."""
    found = turns(without_terminal_codes("\n".join(source.text.splitlines())), Introduction())
    found = found if any(found[0].lines) or len(found) == 1 else found[1:]
    return messages(found, quoted_date(found[0].heading.when, None), source.name)


def messages(found: list[Turn], sent: datetime.date | None, name: str) -> Iterator[Message]:
    """Oldest first, from a turn, its date, and the turns that it quotes."""
    taken = list(take_answers(found))
    answers: dict[int, list[Answer]] = defaultdict(list)
    for answer in (answer for each in taken for answer in each):
        answers[answer.writer].append(answer)
    subject, dates, reply = found[0].heading.subject, [sent], sent
    for turn in found[1:]:
        dates.append(quoted_date(turn.heading.when, reply))
        reply = dates[-1] or reply
    for index, turn in reversed(list(enumerate(found))):
        cited = {"title": turn.heading.subject or subject, "author": turn.sender, "date": dates[index]}
        message = Message(name, list(_pieces(turn)), cited, [each[1:] for each in answers[index]])
        if index and not taken[index] and hides_answers(turn, replier := found[index - 1]):
            holder = {"title": subject, "author": replier.sender, "date": dates[index - 1]}
            yield message._replace(quoted_by=holder, hides_answers=True)
        elif index:
            holder = {"title": subject, "author": found[0].sender if index == 1 else None, "date": sent}
            yield message._replace(quoted_by=holder)
        else:
            yield message


def _pieces(turn: Turn) -> Iterator[Piece]:
    speaker = turn.sender
    for piece in own_words(turn.lines, speaker):
        if asked := turn.answered.get(piece.text):
            said = [each.text for each in own_words(asked.lines, asked.sender) if not each.level]
            yield from (Piece(text, level=ANSWERED, speaker=asked.sender) for text in said[-1:])
        else:
            yield Piece(*piece[:4], None if piece.text in turn.doubtful else speaker)
