"""The messages in a text, each under the header or the line that a mail program put above it."""

import datetime
from collections.abc import Iterator

from ..blocks import Piece, without_terminal_codes
from ..replies import ANSWERED, Message
from ..source import Source
from .answers import hides_answers, take_answers
from .dates import quoted_date
from .introductions import Introduction
from .quotes import Turn, turns
from .signatures import own_words, said


def documents(source: Source) -> Iterator[Message]:
    """A thread that was saved as text, whose first line opens the newest message's header."""
    found = turns(without_terminal_codes("\n".join(source.text.splitlines())), Introduction())
    found = found if any(found[0].lines) or len(found) == 1 else found[1:]
    return messages(found, quoted_date(found[0].heading.when, None), source.name)


def messages(found: list[Turn], sent: datetime.date | None, name: str) -> Iterator[Message]:
    """Oldest first, from a turn, its date, and the turns that it quotes."""
    take_answers(found)
    subject, dates, reply = found[0].heading.subject, [sent], sent
    for turn in found[1:]:
        dates.append(quoted_date(turn.heading.when, reply := dates[-1] or reply))
    for index, turn in reversed(list(enumerate(found))):
        cited = {"title": turn.heading.subject or subject, "author": turn.sender, "date": dates[index]}
        hides = bool(index) and not turn.has_tags and hides_answers(turn, found[index - 1])
        # A copy inside a copy has been through several hands.
        replier = found[index - 1].sender if hides or index == 1 else None
        holder = {"title": subject, "author": replier, "date": dates[index - 1] if hides else sent}
        yield Message(name, list(_pieces(turn, hides)), cited, turn.typed, holder if index else None, hides)


def _pieces(turn: Turn, is_doubtful: bool) -> Iterator[Piece]:
    for piece in own_words(turn.lines, turn.sender):
        if asked := turn.answered.get(piece.text):
            last = said(asked.lines, asked.sender)[-1:]
            yield from (Piece(text, level=ANSWERED, speaker=asked.sender) for text in last)
        else:
            yield Piece(*piece[:4], None if is_doubtful or piece.text in turn.doubtful else turn.sender)
