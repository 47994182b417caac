"""Captions joined into sentences, each with its speaker and its time."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..blocks import SENTENCE_BREAK, Piece

UNNAMED = "?"
"""The voice of a cue that names none, in a file where others do."""

_SOUND = re.compile(r"\[[^\[\]\d]*\]|\([^()\d]*\)|♪.*")
_NAME = r"[^\W\d_][^:：.,!?\[\]]{0,40}(?:, \w+(?: [^a-z\s:：][^\s:：]{0,20}){0,4})?|\w\w?r?s?\. [^:]{1,30}"
# Whoever joins a call without a name has an address or a telephone number in its place.
_ACCOUNT = r"[\w+-]{1,30}(?:[.@][\w-]{1,30}){1,5}|\+?\d[\d *-]{6,20}"
_LABEL = re.compile(rf"(?:- ?|>> ?)?(\[(?=.*\]))?({_NAME}|{_ACCOUNT})\]?(?:: |：)")
_ANY_LABEL = re.compile(r"[^a-z:：][^:：]{0,80}(?:: |：)")
_NEW_VOICE = re.compile(r">> ?|- (?=\D)|-(?=[^\W\d])")
_SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\.\.)[.!?؟。！？][\"”’)]?$")
_ASIDE = re.compile(r"[\w-]{1,10}(,? [\w-]{1,10})?[.,!]?")
# Captions without punctuation are cut at a pause of this many seconds, or at this many characters.
_PAUSE = 2
_LONGEST = 300


class Line(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None
    opens_cue: bool


def utterances(captions: list[Line]) -> list[Piece]:
    is_punctuated = 10 * sum(bool(_SENTENCE_END.search(each.text)) for each in captions) >= len(captions)
    lines = list(_spoken(captions, is_punctuated))
    labels = Counter(match[2] for line in lines if not line.speaker and (match := _LABEL.match(line.text)))
    # Either most cues are labelled, or the name recurs or is in capitals. "The problem: cost" is neither.
    is_labelled = 2 * labels.total() > sum(line.opens_cue for line in lines)
    names = {
        name
        for name, count in labels.items()
        if is_labelled or name.isupper() or (count > 1 and name.istitle())
    }
    pieces: list[Piece] = []
    said: list[str] = []
    speaker, start, end, length = None, 0.0, 0.0, 0
    for line in [*lines, Line("", 0, 0, "", True)]:
        text, voice = line.text, line.speaker
        if voice is None and (label := _LABEL.match(text)) and label[2] in names:
            text, voice = text[label.end() :], label[2]
        elif voice is None and (dash := _NEW_VOICE.match(text)):
            text, voice = text[dash.end() :], ""
        elif voice is None and speaker and line.opens_cue and _ANY_LABEL.match(text):
            voice = ""
        # A sentence that starts inside a cue has that cue's time, however long the turn has run.
        runs_on = (
            said and line.start > start and voice in (None, speaker) and not _SENTENCE_END.search(said[-1])
        )
        if runs_on and (cut := re.search(SENTENCE_BREAK, text)) and text[cut.end() :]:
            said.append(text[: cut.end()])
            text, line = text[cut.end() :], line._replace(opens_cue=True)
        is_over = bool(said) and line.opens_cue and (
            _SENTENCE_END.search(said[-1]) is not None
            or (not is_punctuated and (line.start - end > _PAUSE or length > _LONGEST))
        )  # fmt: skip
        if is_over or (voice is not None and voice != speaker) or voice == "":
            clock = f"{int(start) // 3600:02}:{int(start) // 60 % 60:02}:{int(start) % 60:02}"
            pieces.append(
                Piece("\n".join(said), speaker=None if speaker in ("", UNNAMED) else speaker, time=clock)
            )
            said, length, speaker = [], 0, speaker if voice is None else voice
        start, end, length = start if said else line.start, line.end, length + len(text)
        said.append(text)
    return _resumed(pieces) if is_punctuated else pieces


def _spoken(lines: list[Line], is_punctuated: bool) -> Iterator[Line]:
    """Without sounds. Round brackets inside a sentence are part of it."""
    is_inside = opens_cue = False
    for line in lines:
        opens_cue |= line.opens_cue
        if not _SOUND.fullmatch(line.text) or (is_inside and line.text[0] == "(" and not line.text.isupper()):
            yield line._replace(opens_cue=opens_cue)
            is_inside, opens_cue = is_punctuated and not _SENTENCE_END.search(line.text), False


def _resumed(pieces: list[Piece]) -> list[Piece]:
    """With each sentence made whole that someone else's "Yeah." broke into."""
    found: list[Piece] = []
    for piece in pieces:
        if len(found) > 1 and piece.speaker and found[-2].speaker == piece.speaker != found[-1].speaker:
            broken, aside = found[-2:]
            if not _SENTENCE_END.search(broken.text[-9:]) and aside.speaker and _ASIDE.fullmatch(aside.text):
                found[-2] = broken._replace(text=f"{broken.text}\n{piece.text}")
                continue
        found.append(piece)
    return found
