"""WebVTT and SubRip, whose cues webvtt-py finds."""

import re
from collections.abc import Iterator
from html import unescape

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from ...errors import InputError
from ...records import Document
from ..blocks import assemble, without_terminal_codes
from ..source import Source
from .speech import UNNAMED, Line, utterances

_TIMING = re.compile(r"(?m)^[ \t]*\d[\d:.,]{4}[^\s>-]{0,20} *-+>.*")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_TAG = re.compile(
    r"<(s|rt)>[^<>]*</\1>|</?(?:[biuvc]|font|lang|ruby|\d[\d:.]+)(?:[\s.][^<>]*)?>|\{\\[^{}]*\}"
)


def documents(source: Source) -> list[Document]:
    text = re.sub(r"\r\r?\n|\r", "\n", without_terminal_codes(source.text)).replace("\xa0", " ").lstrip()
    # The library passes over a cue that is empty or has commas, and one that is broken, which must be told.
    text, count = _TIMING.subn(lambda timing: timing[0].replace(",", ".") + "\n<i></i>", text)
    is_vtt = text.startswith("WEBVTT")
    # In WebVTT a line of spaces, unlike an empty one, does not end a cue.
    rows = [row if is_vtt else row.rstrip() for row in text.split("\n")]
    try:
        cues = webvtt.from_buffer(rows, "vtt" if is_vtt else "srt").captions if count else []
    except (MalformedCaptionError, MalformedFileError) as error:
        raise InputError(f"{source.name} is not WebVTT or SubRip ({error!s:.80}): save it again") from error
    if len(cues) < count:
        raise InputError(f"{source.name} has a cue whose number or timing cannot be read: mend it there")
    lines = _lines(cues, UNNAMED if _VOICE.search(text) else None, is_vtt)
    if not (document := assemble(utterances(list(lines)), source.name)).text:
        raise InputError(f"{source.name} has no cues with text: save it as WebVTT or SubRip")
    return [document]


def _lines(cues: list[webvtt.Caption], nobody: str | None, may_roll: bool) -> Iterator[Line]:
    previous = ""
    for cue in cues:
        # A voice lasts to the end of its cue.
        parts, opens_cue = [nobody, *_VOICE.split(cue.raw_text)], True
        for voice, speech in zip(parts[::2], parts[1::2], strict=True):
            for text in map(str.strip, unescape(_TAG.sub("", speech or "")).split("\n")):
                # Rolling captions open each cue with the last line of the one before.
                if text and not (may_roll and opens_cue and text == previous and not voice):
                    name = voice and unescape(voice).strip()
                    yield Line(text, cue.start_in_seconds, cue.end_in_seconds, name, opens_cue)
                    previous, opens_cue = text, False
