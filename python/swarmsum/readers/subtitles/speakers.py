"""Who says each line of captions, as far as their labels tell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

NOBODY = "?"
"""The voice of a cue that names none, in a file where others do."""
SOMEONE_ELSE = ""
"""The voice of a line that opens a turn without a name."""

SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\.\.)[.!?؟。！？][\"”’)]?$")
_SOUND = re.compile(r"(?:[-–] ?)?(?:\[[^\[\]\d]*\]|\([^()\d]*\)|♪.*)")
_NAME = r"[^\W\d_][^:：.,!?\[\]]{0,40}?(?:, \w+(?: [^a-z\s:：][^\s:：]{0,20}){0,4})?|\w\w?r?s?\. [^:]{1,30}"
# Whoever joins a call without a name has an address or a telephone number in its place.
_ACCOUNT = r"[\w+-]{1,30}(?:[.@][\w-]{1,30}){1,5}|\+?\d[\d *-]{6,20}"
_NEW_VOICE = re.compile(r">>+ ?|[-–—] (?=\D)|-(?=[^\W\d]|[\[(])")
_LABEL = re.compile(rf"(\[(?=.*\]))?(?P<name>{_NAME}|{_ACCOUNT})\]?(?: \([A-Z.]+\.\))?(?:: |:$|： ?)")
_BRACKETS = re.compile(r"(?:\[(?=[^()]*\])|\()(?P<name>[^\[\]()]{1,40})[\])](?: |$)")
_ANY_LABEL = re.compile(r"(?:[^a-z:：][^:：]{0,80}|[^\s:：]{1,30})(?:: |：)")
# Model-written.
_NUMBERED = re.compile(r"(?i)(speaker|spk|sprecher|locuteur|المتحدث|说话人)[ _-]?(\d+|[A-Z])")
_NO_NAME = re.compile(r"(?i)note|warning|caution|update|tip|step \w+|chapter \w+|music|applause|laughter")


class Line(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None
    """None if whoever spoke last goes on."""


def named(cues: list[list[Line]]) -> list[list[Line]]:
    """Without sounds, and with each label as its line's speaker."""
    names = _names(cues)
    labelled = [[_labelled(line, names) for line in cue] for cue in cues]
    spoken = _spoken(labelled, _names_last(cues, labelled), has_punctuation(cues))
    return list(filter(None, spoken))


def _spoken(cues: list[list[Line]], lasts: bool, is_punctuated: bool) -> Iterator[list[Line]]:
    """A name holds to the end of its sentence, unless it `lasts` until the next."""
    is_inside = trails_off = False
    for lines in cues:
        cue: list[Line] = []
        for line in lines:
            # Round brackets inside a sentence are part of it.
            if not _SOUND.fullmatch(line.text) or (
                is_inside and line.text[0] == "(" and not line.text.isupper()
            ):
                goes_on = is_inside and not (trails_off and line.text[:1].isupper())
                is_unknown = line.speaker is None and not (lasts or cue or goes_on)
                cue.append(line._replace(speaker=NOBODY) if is_unknown else line)
                is_inside = is_punctuated and not SENTENCE_END.search(line.text[-9:])
                trails_off = line.text.endswith(("..", "…", "-", "—"))
            elif line.speaker is not None:
                cue.append(line._replace(text=""))
        yield cue


def has_punctuation(cues: list[list[Line]]) -> bool:
    ends = [bool(SENTENCE_END.search(line.text[-9:])) for cue in cues for line in cue]
    return 10 * sum(ends) >= len(ends)


def _split(text: str) -> tuple[bool, re.Match[str] | None, str]:
    """Whether a mark says that someone else speaks, any label, and the text after the mark."""
    mark = _NEW_VOICE.match(text)
    text = text[mark.end() :] if mark else text
    return bool(mark), _LABEL.match(text) or _BRACKETS.match(text), text


def _names(cues: list[list[Line]]) -> set[str]:
    """Most cues are labelled, or the label looks like a name. "The problem: cost" and "[sighs]" do not."""
    labels: Counter[tuple[str, bool]] = Counter()
    names = set()
    for cue in cues:
        for line in cue:
            _, label, text = _split(line.text)
            if label and not line.speaker and (label.end() < len(text) or line is not cue[-1]):
                labels[label["name"], label.re is _LABEL] += 1
                if line.text.startswith(">>") and label.re is _LABEL:
                    names.add(label["name"])
    opens_named = bool(cues and _LABEL.match(cues[0][0].text))
    for has_colon in (True, False):
        counts = {name: count for (name, kind), count in labels.items() if kind == has_colon}
        is_usual = 2 * sum(counts.values()) > len(cues)
        for name, count in counts.items():
            is_title = name.istitle() or (opens_named and name.upper() == name.lower())
            is_name = name.isupper() or (is_title and (count > 1 or (opens_named and " " in name)))
            if _NUMBERED.fullmatch(name) or (has_colon and is_name) or (is_usual and (has_colon or is_title)):
                names.add(name)
    return {name for name in names if not _NO_NAME.fullmatch(name)}


def _labelled(line: Line, names: set[str]) -> Line:
    if line.speaker is not None:
        return line
    is_new, label, text = _split(line.text)
    if label and label["name"] in names:
        return line._replace(text=text[label.end() :], speaker=label["name"])
    if label and text[label.end() :][:1].isupper() and label.re is _BRACKETS and not label["name"].istitle():
        text, label = text[label.end() :], None
    # A label that is not understood must not inherit a name.
    is_label = _ANY_LABEL.match(text) or (label and label["name"].istitle() and label.end() < len(text))
    return line._replace(text=text, speaker=SOMEONE_ELSE if is_new or (names and is_label) else None)


def _names_last(cues: list[list[Line]], labelled: list[list[Line]]) -> bool:
    """Whether every change of speaker is marked. A film names only those who are out of sight."""
    marks = {line.text[:2] for cue in cues for line in cue if _NEW_VOICE.match(line.text)}
    voices = [cue[0].speaker for cue in labelled if not _SOUND.fullmatch(cue[0].text)]
    # Where one speaker is named again and again, a cue without a name is someone else's.
    repeats = sum(bool(a) and a == b for a, b in pairwise(voices))
    return ">>" in marks or (not marks and any(voices[:2]) and 10 * repeats <= len(voices))
