"""WebVTT and SubRip, whose cues webvtt-py finds."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import pairwise

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from ...errors import InputError
from ...records import Document
from ..blocks import one_line, without_terminal_codes
from ..source import Source
from .speakers import NOBODY, Line, named
from .speech import transcript

# Loose, so that a broken one is counted too.
_TIMING = re.compile(r"(?m)^[ \t]*\d[\d:.,]{4}[^\s>-]{0,20} *-+>.*")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Webex gives the name in the cue's identifier.
_IDENTIFIED = re.compile(r'\d+ "(.+)" \(\d+\)')
# Struck text and ruby with their content, then styles and times in WebVTT's and SubStation's forms.
_TAG = re.compile(
    r"<(s|rt)>[^<>]*</\1>|</?(?:[biuvc]|font|lang|ruby|\d[\d:.]+)(?:[\s.][^<>]*)?>|\{\\[^{}]*\}"
)
# Model-written: how the makers of subtitles sign them.
_CREDIT = re.compile(
    r"(?i)^\W*(sub(title)?s|sync\w*( (and|&) \w+)?|caption(s|ed|ing)|sous-titres|untertitel)"
    r"( \w+)? (by|par|von)\b|^downloaded from|opensubtitles|amara\.org"
)
_ROLLING_LINES = 4
_MOST_CUES = 200_000


def documents(source: Source) -> list[Document]:
    if source.text.count("->") > _MOST_CUES:
        raise InputError(f"{source.name} is over the limit of {_MOST_CUES:,} cues: split it")
    text = re.sub(r"\r\r?\n|\r", "\n", without_terminal_codes(source.text)).replace("\xa0", " ").lstrip()
    # The library passes over a cue that is empty or has commas, and one that is broken, which must be told.
    text, count = _TIMING.subn(lambda timing: timing[0].replace(",", ".") + "\n<i></i>", text)
    # In WebVTT a line of spaces, unlike an empty one, does not end a cue.
    is_vtt = text.startswith("WEBVTT")
    rows = [row if is_vtt else row.rstrip() for row in text.split("\n")]
    try:
        captions = webvtt.from_buffer(rows, "vtt" if is_vtt else "srt").captions if count else []
    except (MalformedCaptionError, MalformedFileError) as error:
        raise InputError(f"{source.name} is not WebVTT or SubRip ({error!s:.80}): save it again") from error
    if len(captions) < count:
        raise InputError(f"{source.name} has a cue whose number or timing cannot be read: mend it there")
    nobody = NOBODY if _VOICE.search(text) else None
    cues = [lines for caption in captions if (lines := list(_lines(caption, nobody)))]
    for end in (slice(2), slice(-2, None)):
        cues[end] = [cue for cue in cues[end] if not any(_CREDIT.search(line.text) for line in cue)]
    cues = list(filter(None, named(_unrolled(cues))))
    if not (document := transcript(cues, source.name)).text:
        raise InputError(f"{source.name} has no cues with text: save it as WebVTT or SubRip")
    return [document]


def _lines(caption: webvtt.Caption, nobody: str | None) -> Iterator[Line]:
    identified = _IDENTIFIED.fullmatch(caption.identifier or "")
    # A voice lasts to the end of its cue.
    parts = [identified[1] if identified else nobody, *_VOICE.split(caption.raw_text)]
    for voice, speech in zip(parts[::2], parts[1::2], strict=True):
        for text in filter(None, map(one_line, unescape(_TAG.sub("", speech or "")).split("\n"))):
            name = voice and unescape(voice).strip()
            yield Line(text, caption.start_in_seconds, caption.end_in_seconds, name)


def _unrolled(cues: list[list[Line]]) -> list[list[Line]]:
    """Live captions open each cue with the end of the one before. In others, a repeat was really said."""
    fresh = [_after_repeat(before, cue) for before, cue in pairwise([[], *cues])]
    repeats = sum(new is not cue for new, cue in zip(fresh, cues, strict=True))
    return list(filter(None, fresh)) if repeats > 1 and 3 * repeats > len(cues) else cues


def _after_repeat(before: list[Line], cue: list[Line]) -> list[Line]:
    for first in range(max(len(before) - _ROLLING_LINES, 0), len(before)):
        *whole, last = before[first:]
        if len(cue) > len(whole) and all(a.text == b.text for a, b in zip(whole, cue, strict=False)):
            grown, *rest = cue[len(whole) :]
            if grown.speaker == last.speaker and f"{grown.text} ".startswith(f"{last.text} "):
                added = grown.text[len(last.text) + 1 :]
                return [grown._replace(text=added), *rest] if added else rest
    return cue
