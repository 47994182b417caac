"""Who wrote which lines of a message."""

import re
from dataclasses import dataclass, field

from ..blocks import Piece
from .introductions import FULL_LINE, Introduction, Row, introductions, unflattened
from .names import tag_of, tags, without_direction_marks

# Marks of quotation, unlike the sign in ">50" or ">=", and the rest of the line.
_ROW = re.compile(r"(?m)^(?:((?: ?>(?![\d=]))++) ?)?(.*)")
_FIRST_WORD = re.compile(r"(\w{2,20})(?:[:>]+| -)? +")
_VERDICT = re.compile(r"(?i)(yes|no|ok(ay)?|done|agreed|ack|sure|[-+]1)\b")
# Words that close what is above them, or that the next line goes on with.
_CONTINUATION = re.compile(r"[a-zß-ÿа-я].*[.!?:,)]\n|.*[^.!?]\n[a-zß-ÿа-я]")
_REPLIERS = 20
_LONGEST_OVERFLOW = 35


@dataclass(eq=False)
class Turn:
    """One person's lines."""

    heading: Introduction = Introduction()  # noqa: RUF009
    lines: list[str] = field(default_factory=list)
    answered: dict[str, "Turn"] = field(default_factory=dict)
    """The quotations that stand between its lines, each under the line that marks its place."""
    doubtful: set[str] = field(default_factory=set)
    """Its paragraphs that may be someone else's."""
    typed: list[tuple[str, list[Piece]]] = field(default_factory=list)
    """As `Message.typed`."""
    has_tags: bool = False

    @property
    def sender(self) -> str | None:
        return self.heading.sender


def turns(text: str, heading: Introduction) -> list[Turn]:
    """The sender's own lines, and then each quoted message, newest first."""
    subject = heading.subject or ""
    rows = _rows(text, subject)
    bare = rows if text.isascii() else [(depth, without_direction_marks(line)) for depth, line in rows]
    opened = introductions(bare, subject)
    found = [Turn(heading)]
    current = {0: found[0]}
    end, above, run = 0, 0, Turn()
    for index, (depth, line) in enumerate(rows):
        if index in opened:
            heading, end = opened[index]
            above = max(depth, next((rows[i][0] for i in range(end, len(rows)) if rows[i][1]), 0))
            # Outlook quotes without marks, so that the rest at this depth is the other person's.
            current = {level: each for level, each in current.items() if level < above}
            current[above], run = Turn(heading), Turn(heading)
            found.append(current[above])
        if index < end:
            continue
        # In such a quotation, marks before a replier's name are a tag: ">>Ann No."
        if depth not in current and current[0] is not found[0] and (word := _FIRST_WORD.match(line)):
            repliers = (each.sender for each in found[:_REPLIERS] if each is not current[0])
            if any(tag_of(word[1]) in tags(sender) for sender in repliers):
                depth, line = 0, f"[{word[1]}] {line[word.end() :]}"
        if depth not in current:
            found.append(current.setdefault(depth, Turn()))
        turn = current[depth]
        if line and depth != above:
            if depth < above:
                turn.answered[mark := f"\0{index}"] = run
                turn.lines += "", mark
                if _may_overflow(rows, index):
                    turn.doubtful.add(line)
            above, run = depth, Turn(turn.heading)
            turn.lines.append("")
        turn.lines.append(line)
        run.lines.append(line)
    return [found[0], *(each for each in found[1:] if each.sender or any(each.lines))]


def _rows(text: str, subject: str) -> list[Row]:
    rows = [(marks.count(">"), line.rstrip()) for marks, line in _ROW.findall(text)]
    # With no quotation around it, this is Python's prompt.
    if {depth for depth, _ in rows} == {0, 3}:
        rows = [(0, line.rstrip()) for line in text.split("\n")]
    if "----" in text:
        rows = [(depth, each) for depth, line in rows for each in unflattened(line, subject)]
    for index, (depth, line) in enumerate(rows[1:-1], 1):
        (above, _), (below, rest) = rows[index - 1], rows[index + 1]
        if above > depth < below and _may_overflow(rows, index) and _CONTINUATION.match(f"{line}\n{rest}"):
            rows[index] = above, line
    return rows


def _may_overflow(rows: list[Row], index: int) -> bool:
    """A program that wraps a quoted line anew leaves its last words without their marks."""
    (depth, full), (lower, line), (after, rest) = [*rows[index - 1 : index + 2], (0, "")][:3]
    is_cut = line and 2 * depth + len(full) + len(line.split()[0]) > FULL_LINE and full[-1:] not in ".!?:؟;"
    is_alone = not rest or (after > lower and not rest.startswith("- "))
    is_fragment = len(line) < _LONGEST_OVERFLOW or line[0].islower()
    return bool(is_cut and is_alone and is_fragment and not _VERDICT.match(line))
