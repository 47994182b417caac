"""Who wrote which lines of a message."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from .introductions import Introduction, Row, introductions
from .names import tag_of, tags

_ROW = re.compile(r"(?m)^(?:((?: ?>(?![\d=]))++) ?)?(.*)")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_FIRST_WORD = re.compile(r"(\w{2,20})(?:[:>]+| -)? +")
_VERDICT = re.compile(r"(?i)(yes|no|ok(ay)?|done|agreed|ack|sure|[-+]1)\b")
_REPLIERS = 20
_FULL_LINE = 60
_LONGEST_OVERFLOW = 35


@dataclass
class Turn:
    """One person's lines."""

    heading: Introduction = Introduction()  # noqa: RUF009
    lines: list[str] = field(default_factory=list)
    answered: dict[str, "Turn"] = field(default_factory=dict)
    """The quotations that stand between its lines, each under the line that marks its place."""
    doubtful: set[str] = field(default_factory=set)
    """Its paragraphs that may be a replier's."""
    is_unmarked: bool = False
    """Whether it is quoted without marks, so that whoever replies may type into it unseen."""

    @property
    def sender(self) -> str | None:
        return self.heading.sender


def turns(text: str, heading: Introduction) -> list[Turn]:
    """The sender's own lines, and then each quoted message, newest first."""
    rows = _rows(text)
    bare = without_direction_marks(text)
    opened = introductions(rows if len(bare) == len(text) else _rows(bare))
    found = [Turn(heading)]
    current = {0: found[0]}
    end, above, run = 0, 0, Turn()
    for index, (depth, line) in enumerate(rows):
        if index in opened:
            heading, end = opened[index]
            above = max(depth, next((rows[i][0] for i in range(end, len(rows)) if rows[i][1]), 0))
            # Outlook quotes without marks, so that the rest at this depth is the other person's.
            current = {level: each for level, each in current.items() if level < above}
            current[above], run = Turn(heading, is_unmarked=above == 0), Turn(heading)
            found.append(current[above])
        if index < end:
            continue
        # In such a quotation, marks before a replier's name are a tag: ">>Ann No."
        if depth not in current and current[0].is_unmarked and (tagged := _tagged(line, found, current[0])):
            depth, line = 0, tagged
        if depth not in current:
            found.append(current.setdefault(depth, Turn()))
        turn = current[depth]
        if line and depth != above:
            if depth < above:
                turn.answered[mark := f"\0{index}"] = run
                turn.lines += "", mark
            above, run = depth, Turn(turn.heading)
            turn.lines.append("")
        turn.lines.append(line)
        run.lines.append(line)
    return [found[0], *(each for each in found[1:] if each.sender or any(each.lines))]


def _tagged(line: str, found: list[Turn], quoted: Turn) -> str | None:
    """The line with its first word in brackets, if that is the name of someone who has replied."""
    word = _FIRST_WORD.match(line)
    repliers = (each.sender for each in found[:_REPLIERS] if each is not quoted)
    if word and any(tag_of(word[1]) in tags(sender) for sender in repliers):
        return f"[{word[1]}] {line[word.end() :]}"
    return None


def without_direction_marks(text: str) -> str:
    return text if text.isascii() else _DIRECTION_MARKS.sub("", text)


def _rows(text: str) -> list[Row]:
    rows = [(marks.count(">"), line.rstrip()) for marks, line in _ROW.findall(text)]
    # With no quotation around it, this is Python's prompt.
    if {depth for depth, _ in rows} == {0, 3}:
        return [(0, line.rstrip()) for line in text.split("\n")]
    for index, ((depth, _), (lower, line)) in enumerate(pairwise(rows), 1):
        if lower < depth and line and _overflows(rows, index):
            rows[index] = depth, line
    return rows


def _overflows(rows: list[Row], index: int) -> bool:
    """A program that wraps a quoted line anew leaves its last words without their marks."""
    (depth, full), (lower, line) = rows[index - 1 : index + 1]
    after, rest = rows[index + 1] if index + 1 < len(rows) else (0, "")
    is_cut = 2 * depth + len(full) + len(line.split()[0]) > _FULL_LINE and not full.endswith(tuple(".!?:؟"))
    runs_on = rest[:1].islower() or (line[0].islower() and line.endswith(tuple(".!?:,)")))
    return is_cut and runs_on and after > lower and len(line) < _LONGEST_OVERFLOW and not _VERDICT.match(line)
