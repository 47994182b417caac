"""Captions joined into sentences, each with its speaker and its time."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise

from ...records.document import Block, Document
from ...text import sentences
from ..blocks import Piece, assemble
from .speakers import NOBODY, SOMEONE_ELSE, Line, has_punctuation

# One or two short words.
_ASIDE = re.compile(r"[\w-]{1,10}(,? [\w-]{1,10})?[.,!]?")
# No sentence outlasts this many seconds of silence. Without punctuation, a pause or this many bytes end it.
_SILENCE = 10
_PAUSE = 2
_LONGEST = 200


def transcript(cues: list[list[Line]], name: str) -> Document:
    is_punctuated = has_punctuation(cues)
    runs = _runs(cues, is_punctuated)
    runs = _resumed(runs) if is_punctuated else runs
    # In Chinese without punctuation, only a space tells where a cue ended.
    gap = "\n" if is_punctuated else " "
    pieces = (Piece(gap.join(line.text for line in run), speaker=run[0].speaker) for run in runs)
    return _timed(assemble(pieces, name), [line for run in runs for line in run])


def _runs(cues: list[list[Line]], is_punctuated: bool) -> list[list[Line]]:
    """Lines that one speaker says without a stop, each with that speaker."""
    runs: list[list[Line]] = [[]]
    speaker, length = NOBODY, 0
    for cue in cues:
        if runs[-1]:
            last = runs[-1][-1]
            pause = cue[0].start - last.end
            is_over = pause > _SILENCE if is_punctuated else pause > _PAUSE or length > _LONGEST
            runs += [[]] * (is_over or last.ends_sentence)
        for line in cue:
            if line.speaker == SOMEONE_ELSE or line.speaker not in (None, speaker):
                speaker = line.speaker or NOBODY
                runs.append([])
            if line.text:
                length = len(line.text.encode(errors="replace")) + (length if runs[-1] else 0)
                runs[-1].append(line._replace(speaker=None if speaker == NOBODY else speaker))
    return list(filter(None, runs))


def _resumed(runs: list[list[Line]]) -> list[list[Line]]:
    """With each sentence made whole that someone else broke into, with a "Yeah." or by talking over it."""
    found: list[list[Line]] = []
    for run in runs:
        if len(found) > 1 and run[0].speaker and found[-1][0].speaker:
            broken, other, rest = found[-2][-1], found[-1], run[0]
            is_aside = len(other) == 1 and _ASIDE.fullmatch(other[0].text)
            is_over_it = other[0].start < broken.end and rest.start - broken.end <= _PAUSE
            is_same = broken.speaker == rest.speaker != other[0].speaker
            if is_same and (is_aside or is_over_it) and not broken.ends_sentence:
                found[-2] += run
                continue
        found.append(run)
    return found


def _timed(document: Document, lines: list[Line]) -> Document:
    """A sentence has the time of the cue that it starts in, however long the turn has run."""
    starts, end = [], 0
    for line in lines:
        starts.append(start := document.text.index(line.text, end))
        end = start + len(line.text)
    firsts = sorted({each.start for spans in (document.blocks or (), sentences(document)) for each in spans})
    blocks = []
    for start, after in pairwise([*firsts, len(document.text)]):
        line = lines[bisect_right(starts, start) - 1]
        clock = f"{line.start // 3600:02}:{line.start // 60 % 60:02}:{line.start % 60:02}"
        end = start + len(document.text[start:after].rstrip())
        blocks.append(Block(start, end, speaker=line.speaker, time=clock))
    return replace(document, blocks=tuple(blocks))
