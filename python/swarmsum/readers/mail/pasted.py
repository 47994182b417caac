"""The messages in a text, each under the header or the line that a mail program put above it."""

from collections.abc import Iterator

from ..blocks import Piece, without_terminal_codes
from ..replies import ANSWERED, Message
from ..source import Source
from .quotes import Turn, turns
from .signatures import own_words


def documents(source: Source) -> Iterator[Message]:
    """A thread that was saved as text, whose first line opens the newest message's header."""
    _, *found = turns(without_terminal_codes("\n".join(source.text.splitlines())))
    return messages(found, source.name)


def messages(found: list[Turn], name: str) -> Iterator[Message]:
    """Oldest first, from a turn and those that it quotes."""
    own = found[0]
    for index, turn in reversed(list(enumerate(found))):
        pieces: list[Piece] = []
        for piece in own_words(turn.lines, turn.sender):
            if asked := turn.answered.get(piece.text):
                speaker, last = asked.sender, own_words(asked.lines, asked.sender)[-1:]
                pieces += (Piece(each.text, level=ANSWERED, speaker=speaker) for each in last)
            else:
                pieces.append(piece._replace(speaker=turn.sender))
        if any(piece.level != ANSWERED for piece in pieces):
            cited = {"title": turn.subject or own.subject, "author": turn.sender, "date": turn.date}
            holder = {"title": own.subject, "author": own.sender if index == 1 else None, "date": own.date}
            yield Message(name, pieces, cited, holder if index else None)
