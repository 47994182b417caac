"""WebVTT and SubRip: cues joined into sentences, each with its speaker and its time."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError
from ..records import Document
from .blocks import Piece, assemble, without_terminal_codes
from .source import Source

_STAMP = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)[.,:](\d{1,3})"
_TIMING = re.compile(rf"\s*{_STAMP}\s*-->\s*{_STAMP}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_TAG = re.compile(
    r"<(s|rt)>[^<>]*</\1>|</?(?:[biuvc]|font|lang|ruby|\d[\d:.]+)(?:[\s.][^<>]*)?>|\{\\[^{}]*\}"
)
_SOUND = re.compile(r"\[[^\[\]\d]*\]|\([^()\d]*\)|♪.*")
_NAME = r"[^\W\d_][^:：.,!?\[\]]{0,40}(?:, \w+)?|\w\w?r?s?\. [^:]{1,30}"
# Whoever joins a call without a name has an address or a telephone number in its place.
_ACCOUNT = r"[\w+-]{1,30}(?:[.@][\w-]{1,30}){1,5}|\+?\d[\d *-]{6,20}"
_LABEL = re.compile(rf"(?:- ?|>> ?)?(\[(?=.*\]))?({_NAME}|{_ACCOUNT})\]?(?:: |：)")
_NEW_VOICE = re.compile(r">> ?|- (?=\D)|-(?=[^\W\d])")
_SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\.\.)[.!?؟。！？][\"”’)]?$")
_ASIDE = re.compile(r"[\w-]{1,10}(,? [\w-]{1,10})?[.,!]?")
# Captions without punctuation are cut at a pause of this many seconds, or at this many characters.
_PAUSE = 2
_LONGEST = 300
# A cue that names no voice, in a file where others do.
_UNNAMED = "?"


class _Line(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None
    opens_cue: bool


def documents(source: Source) -> list[Document]:
    lines = list(_lines(source))
    labels = Counter(match[2] for line in lines if not line.speaker and (match := _LABEL.match(line.text)))
    # Either most cues are labelled, or the name recurs or is in capitals. "The problem: cost" is neither.
    is_labelled = 2 * labels.total() > sum(line.opens_cue for line in lines)
    names = {
        name
        for name, count in labels.items()
        if is_labelled or name.isupper() or (count > 1 and name.istitle())
    }
    is_punctuated = 10 * sum(bool(_SENTENCE_END.search(line.text)) for line in lines) >= len(lines)
    pieces: list[Piece] = []
    said: list[str] = []
    speaker, start, end, length = None, 0.0, 0.0, 0
    for line in [*lines, _Line("", 0, 0, "", True)]:
        text, voice = line.text, line.speaker
        if voice is None and (label := _LABEL.match(text)) and label[2] in names:
            text, voice = text[label.end() :], label[2]
        elif voice is None and (dash := _NEW_VOICE.match(text)):
            text, voice = text[dash.end() :], ""
        is_over = bool(said) and line.opens_cue and (
            _SENTENCE_END.search(said[-1]) is not None
            or (not is_punctuated and (line.start - end > _PAUSE or length > _LONGEST))
        )  # fmt: skip
        if is_over or (voice is not None and voice != speaker) or voice == "":
            clock = f"{int(start) // 3600:02}:{int(start) // 60 % 60:02}:{int(start) % 60:02}"
            pieces.append(
                Piece("\n".join(said), speaker=None if speaker in ("", _UNNAMED) else speaker, time=clock)
            )
            said, length, speaker = [], 0, speaker if voice is None else voice
        start, end, length = start if said else line.start, line.end, length + len(text)
        said.append(text)
    document = assemble(_resumed(pieces) if is_punctuated else pieces, source.name)
    if not document.text:
        raise InputError(f"{source.name} has no cues with text: save it as WebVTT or SubRip")
    return [document]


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


def _lines(source: Source) -> Iterator[_Line]:
    rows = re.split(r"\r\n?|\n", without_terminal_codes(source.text))
    timings = [
        (index, match) for index, row in enumerate(rows) if "-->" in row and (match := _TIMING.match(row))
    ]
    has_voices = _VOICE.search(source.text) is not None
    previous = ""
    for (first, timing), (last, _) in pairwise([*timings, (len(rows), None)]):
        assert timing is not None
        numbers = [int(each or 0) for each in timing.groups()]
        start, end = (3600 * h + 60 * m + s + ms / 1000 for h, m, s, ms in (numbers[:4], numbers[4:]))
        cue = rows[first + 1 : last]
        # The next cue's number or name stands just above its timing.
        if (
            last < len(rows)
            and cue
            and (cue[-1].strip().isdecimal() or (len(cue) > 1 and not cue[-2].strip()))
        ):
            cue.pop()
        if broken := next((row for row in cue if re.match(r"[\d:.,\s]{5,}-+>", row)), None):
            raise InputError(
                f"{source.name} has a timing that cannot be read ({broken!r:.60}): mend it there"
            )
        payload = re.split(r"\n\n(?:NOTE|STYLE|REGION)\b", "\n".join(cue))[0]
        # A voice lasts to the end of its cue.
        parts, opens_cue = [_UNNAMED if has_voices else None, *_VOICE.split(payload)], True
        for voice, speech in zip(parts[::2], parts[1::2], strict=True):
            for text in map(str.strip, unescape(_TAG.sub("", speech or "")).split("\n")):
                # Rolling captions open each cue with the last line of the one before.
                is_repeat = opens_cue and text == previous and source.text.startswith("WEBVTT") and not voice
                if text and not is_repeat and not _SOUND.fullmatch(text):
                    yield _Line(text, start, end, voice and unescape(voice).strip(), opens_cue)
                    previous, opens_cue = text, False
