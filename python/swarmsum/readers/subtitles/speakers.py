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

# Not after "Dr", "Mr", "Mrs" or "Ms", nor an ellipsis.
_SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)(?<!\.\.)[.!?؟。！？][\"”’)]?$")
_SOUND = re.compile(r"(?:[-–] ?)?(?:\[[^\[\]\d]*\]|\([^()\d]*\)|♪.*)")
# "Ann Lee", "Lee, Ann (Sales)" or "Dr. Lee".
_NAME = r"[^\W\d_][^:：.,!?\[\]]{0,40}?(?:, \w+(?: [^a-z\s:：][^\s:：]{0,20}){0,4})?|\w\w?r?s?\. [^:]{1,30}"
# Whoever joins a call without a name has an address or a telephone number in its place.
_ACCOUNT = r"[\w+-]{1,30}(?:[.@][\w-]{1,30}){1,5}|\+?\d[\d *-]{6,20}"
_NEW_VOICE = re.compile(r">>+ ?|[-–—] (?=\D)|-(?=[^\W\d]|[\[(])")
# "Ann:", "[Ann]:" or "ANN (V.O.):", then "[Ann]" or "(Ann)", then anything that may be meant as one.
_LABEL = re.compile(rf"(\[(?=.*\]))?(?P<name>{_NAME}|{_ACCOUNT})\]?(?: \([A-Z.]+\.\))?(?:: |:$|： ?)")
_BRACKETS = re.compile(r"(?:\[(?=[^()]*\])|\()(?P<name>[^\[\]()]{1,40})[\])](?: |$)")
_ANY_LABEL = re.compile(r"(?:[^a-z:：][^:：]{0,80}|[^\s:：]{1,30})(?:: |：)")
# Model-written.
_NUMBERED = re.compile(r"(?i)(speaker|spk|sprecher|locuteur|المتحدث|说话人)[ _-]?(\d+|[A-Z])")
_NO_NAME = re.compile(r"(?i)note|warning|caution|update|tip|step \w+|chapter \w+|music|applause|laughter")
# The most cues in a transcript's average turn.
_TURN = 25


class Line(NamedTuple):
    text: str
    start: int
    end: int
    speaker: str | None
    """None if whoever spoke last goes on."""

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text, len(self.text) - 2))


def named(unlabelled: list[list[Line]]) -> Iterator[list[Line]]:
    """Without sounds, and with each label as a speaker: for one sentence, unless it lasts until the next."""
    names, is_punctuated = _names(unlabelled), has_punctuation(unlabelled)
    cues = [[_labelled(line, names) for line in cue] for cue in unlabelled]
    lasts = _names_last(unlabelled, cues)
    is_inside = trails_off = False
    for lines in cues:
        cue: list[Line] = []
        for line in lines:
            # Round brackets inside a sentence are part of it.
            is_aside = is_inside and line.text.startswith("(") and not line.text.isupper()
            if is_aside or not _SOUND.fullmatch(line.text):
                goes_on = is_inside and not (trails_off and line.text[:1].isupper())
                is_unknown = line.speaker is None and not (lasts or cue or goes_on)
                cue.append(line._replace(speaker=NOBODY) if is_unknown else line)
                is_inside = is_punctuated and not line.ends_sentence
                trails_off = line.text.endswith(("..", "…", "-", "—"))
            elif line.speaker is not None:
                cue.append(line._replace(text=""))
        yield cue


def has_punctuation(cues: list[list[Line]]) -> bool:
    return 10 * sum(line.ends_sentence for cue in cues for line in cue) >= sum(map(len, cues))


def _split(text: str) -> tuple[bool, re.Match[str] | None, str]:
    """Whether a mark says that someone else speaks, any label, and the text after the mark."""
    mark = _NEW_VOICE.match(text)
    text = text[mark.end() :] if mark else text
    return bool(mark), _LABEL.match(text) or _BRACKETS.match(text), text


def _names(cues: list[list[Line]]) -> set[str]:
    """Most cues are labelled, or the label looks like a name. "The problem: cost" and "[sighs]" do not."""
    colons, brackets, names = Counter[str](), Counter[str](), set()
    for cue in cues:
        for line in cue:
            _, label, text = _split(line.text)
            if label and not line.speaker and (label.end() < len(text) or line is not cue[-1]):
                (colons if label.re is _LABEL else brackets)[label["name"]] += 1
                if line.text.startswith(">>") and label.re is _LABEL:
                    names.add(label["name"])
    opens_named = bool(cues and _LABEL.match(cues[0][0].text))
    for has_colon, counts in ((True, colons), (False, brackets)):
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
    labels = list(filter(None, voices))
    # A transcript names several people, often, and not in a film's capitals.
    names = {name for name in labels if not name.isupper() or _NUMBERED.fullmatch(name)}
    is_transcript = not marks and any(voices[:2]) and len(names) > 1 and len(voices) <= _TURN * len(labels)
    # Where one speaker is named again and again, a cue without a name is someone else's.
    repeats = sum(bool(a) and a == b for a, b in pairwise(voices))
    return ">>" in marks or (is_transcript and 10 * repeats <= len(voices))
