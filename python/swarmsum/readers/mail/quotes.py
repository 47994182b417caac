"""Who wrote which lines of a message."""

import datetime
import re
from dataclasses import dataclass, field

from ..citing import parse_date

_QUOTE_MARKS = re.compile(r"(?: ?>(?![\d=]))+ ?")
# Model-written: how mail programs introduce a quotation, and the fields of a forwarded header.
_WROTE = re.compile(
    r"(?i)(?:(?P<before>.*?)\b(?:wrote|writes|a écrit|escribió|escreveu|ha scritto|napisał\S*|пишет|писал\S*)"
    r"|(?P<date>.*?)\b(?:schrieb|schreef|skrev|كتب|كتبت|تمت كتابة ما يلي بواسطة)\b(?P<after>.*)"
    r"|(?P<chinese>.*)写道)\s?[:：]"
)
_RULE = re.compile(
    r"(?i)[-_ ]{2,40}(original message|forwarded message|forwarded by .*"
    r"|ursprüngliche nachricht|message d'origine|mensaje original)[-_ ]{2,40}"
    r"|begin forwarded message:|_{10,}"
)
_DIVIDER = re.compile(r"[-_]{2,40}[^-_]{1,40}[-_]{2,40}")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_FIELDS = {
    name: role
    for role, names in {
        "from": "from|von|de|da|van|от|من|发件人",
        "date": "sent|date|gesendet|datum|envoyé|enviado|fecha|التاريخ|تاريخ الإرسال|发送时间",
        "subject": "subject|betreff|objet|asunto|oggetto|тема|الموضوع|主题",
        "other": "to|cc|reply-to|importance|an|à|para|кому|إلى|收件人",
    }.items()
    for name in names.split("|")
}
_FIELD = re.compile(r"\*?([^:：*]{1,15}?)\s?[:：]\*?\s*(.*)")
_LONGEST_INTRODUCTION = 300


@dataclass
class Turn:
    """One person's lines."""

    sender: str | None = None
    date: datetime.date | None = None
    subject: str | None = None
    lines: list[str] = field(default_factory=list)
    answered: dict[str, "Turn"] = field(default_factory=dict)
    """The quotations that stand between its lines, each under the line that marks its place."""


def sender_name(address: str) -> str | None:
    """The display name, or the address where there is none."""
    name, *rest = re.split(r"<|\[mailto:", _DIRECTION_MARKS.sub("", address), maxsplit=1)
    if comment := re.fullmatch(r"\S+@\S+ \((.+)\)", name):
        name = comment[1]
    return name.strip(" ,،\"'*") or "".join(rest).partition(">")[0].strip(" ]") or None


def turns(text: str) -> list[Turn]:
    """The sender's own lines, and then each quoted message, newest first."""
    rows = [_unquoted(line) for line in text.split("\n")]
    bare = [(depth, _DIRECTION_MARKS.sub("", line).rstrip()) for depth, line in rows]
    found = [Turn()]
    current = {0: found[0]}
    index, above, run = 0, 0, Turn()
    while index < len(rows):
        depth, line = rows[index]
        if line and (opened := _introduction(bare, index)):
            turn, index = opened
            below = next((rows[i][0] for i in range(index, len(rows)) if rows[i][1]), depth)
            # Outlook quotes without marks, so that the rest at this depth is the other person's.
            current = {level: each for level, each in current.items() if level < max(below, depth)}
            current[max(below, depth)] = turn
            found.append(turn)
            above, run = max(below, depth), Turn(turn.sender)
            continue
        if depth not in current:
            found.append(current.setdefault(depth, Turn()))
        turn = current[depth]
        if line and depth != above:
            if depth < above:
                turn.answered[mark := f"\0{index}"] = run
                turn.lines += "", mark
            above, run = depth, Turn(turn.sender)
            turn.lines.append("")
        turn.lines.append(line)
        run.lines.append(line)
        index += 1
    return found


def _unquoted(line: str) -> tuple[int, str]:
    marks = _QUOTE_MARKS.match(line)
    return (marks[0].count(">"), line[marks.end() :].rstrip()) if marks else (0, line.rstrip())


def _introduction(rows: list[tuple[int, str]], index: int) -> tuple[Turn, int] | None:
    """The message that the line at `index` introduces, if it does, and the index of its first line."""
    depth, line = rows[index]
    following = rows[index + 1][1] if index + 1 < len(rows) and rows[index + 1][0] == depth else ""
    if len(line) > _LONGEST_INTRODUCTION:
        return None
    if line.endswith((":", "：")) and (turn := _attribution(line, rows[index + 1 : index + 4], depth)):
        return turn, index + 1
    # A long one is wrapped.
    if following.endswith(":") and re.match(r"(On|Am|Le|El|Il|Op|Em|في) .*\d", line):
        turn = _attribution(
            f"{line} {following}"[-_LONGEST_INTRODUCTION:], rows[index + 2 : index + 5], depth
        )
        if turn:
            return turn, index + 2
    if _RULE.fullmatch(line):
        return _header(rows, index + 1) or (None if line[0] == "_" else (Turn(), index + 1))
    # Above a header, it is a divider in any language.
    if _DIVIDER.fullmatch(line):
        return _header(rows, index + 1)
    return _header(rows, index) if ":" in line[:18] or "：" in line[:18] else None


def _attribution(line: str, below: list[tuple[int, str]], depth: int) -> Turn | None:
    is_marked = next((level > depth for level, text in below if text), False)
    # "The auditor wrote:" is the sender's own sentence, unless marks, an address or a time say otherwise.
    if not (match := _WROTE.fullmatch(line)) or not (is_marked or re.search(r"@|\d:\d\d", line)):
        return None
    who = match["after"] or match["before"] or match["chinese"] or ""
    name, bracket, address = who.partition("<")
    # The name follows the date and the time.
    name = re.sub(r"(?i)^(.*\d:\d\d(\s?[ap]\.?m\b\.?)?( [-+]\d{4})?|.*\d{4}|on [^,]*,)", "", name)
    return Turn(sender_name(name + bracket + address), parse_date(line))


def _header(rows: list[tuple[int, str]], start: int) -> tuple[Turn, int] | None:
    """A copied header: a sender, and a date or a subject."""
    fields: dict[str, str] = {}
    end = start
    for index in range(start, min(start + 20, len(rows))):
        line = rows[index][1].strip()
        if (match := _FIELD.fullmatch(line)) and (role := _FIELDS.get(match[1].lower())):
            if role == "from" and role in fields:
                break
            fields.setdefault(role, match[2])
            end = index + 1
        # A list of recipients may be wrapped.
        elif line and not (fields and "subject" not in fields and ("@" in line or ";" in line)):
            break
    if "from" not in fields or not ("subject" in fields or ("date" in fields and "@" in fields["from"])):
        return None
    return Turn(sender_name(fields["from"]), parse_date(fields.get("date")), fields.get("subject")), end
