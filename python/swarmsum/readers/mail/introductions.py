"""What mail programs put above a quoted message: "On Monday, Ann wrote:", or a copy of its header."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .names import sender_name

Row: TypeAlias = tuple[int, str]
"""A line's depth of quotation, and its text."""

# The words in these patterns are model-written.
_LAST_VERB = (
    r"\b(?:wrote|writes|a écrit|escribió|escreveu|ha scritto|geschrieben|geschreven|napisał\S*|pisze"
    r"|пишет|(?:на)?писал\S*)|[写寫]道"
)
_FIRST_VERB = r"\b(?:schrieb|schreef|skrev|كتب/كتبت|كتبت?|تمت كتابة ما يلي بواسطة)\b"
_WROTE = re.compile(rf"(?:{_LAST_VERB})(?: on .*\d.{{0,6}})?\s?[:：]?$|{_FIRST_VERB}")
_VERB = re.compile(rf"{_LAST_VERB}|{_FIRST_VERB}|\b(?:hat|heeft|пользователь)\b|^Quoting |^Zitat von ")
_OPENING = re.compile(r"(On|Am|Le|El|Il|Op|Em|في) .*(\d{4}|\d:\d\d)")
# All up to the end of the last time or year with its zone, or else "On Monday,".
_DATE = re.compile(
    r"^.*(?:\d[:.]\d\d(?:\s?(?i:[ap]\.?\s?m\b\.?)| Uhr| [صم]\b)?|\b\d{4}\b(?: г\.)?|\d/\d\d)(?![\d@])"
    r"(?: ?(?:GMT|UTC)?[-+]\d[\d:]*| \([A-Z]{3,4}\)| [A-Z]{1,3}T(?=,))*|^ ?(?:[Oo]n|[Aa]m) [^,]*,?"
)
_ADDRESS = re.compile(r"(?:<|\[mailto:)[^<>]{0,80}(?:@| at )")
# These open a quotation even without a header.
_RULE = re.compile(
    r"(?i)[-_* ]{2,40}(original message|forwarded message|forwarded by .*"
    r"|ursprüngliche nachricht|message d'origine|mensaje original)[-_* ]{2,40}"
    r"|(begin forwarded message|anfang der weitergeleiteten nachricht"
    r"|début du message (réexpédié|transféré)|inicio del mensaje reenviado|下面是被转发的邮件)\s?[:：]"
)
_DIVIDER = re.compile(r"[-_]{2,40}[^-_]{1,40}[-_]{2,40}")
_ROLE = re.compile(
    "(?P<from>from|von|de|da|van|från|fra|od|от|من|发件人|寄件者|差出人|보낸 사람)"
    "|(?P<date>sent|date|gesendet|datum|envoyé|enviado|enviado el|enviada em|fecha|inviato|data|verzonden"
    "|skickat|sendt|отправлено|дата|التاريخ|تاريخ الإرسال|تم الإرسال|发送时间|发送日期|日期|时间|送信日時)"
    "|(?P<subject>subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|тема"
    "|الموضوع|主题|主旨|件名|제목)|(?P<other>to|cc|bcc|reply-to|importance|attachments|organization"
    "|message-id|an|kopie|priorität|à|pour|para|кому|копия|إلى|نسخة|收件人|抄送)"
)
# Some programs make the labels bold, or a table of them.
_FIELD = re.compile(r"[|*\s]*([^:：*|]{1,20}?)\s?(?:[:：]\*?(?: \|)?| \|)\s*(.*)")
_WHEN = re.compile(r"(?=.*(?:\d{4}|\d/\d\d)).*\d[:.]\d\d.*")
# A paragraph of four or more fields in any language, where a list of addresses may run on.
_LABEL = r"[^\W\d][^:：\n]{0,20}[:：] ?"
_FOREIGN = re.compile(rf"{_LABEL}(.+)\n(?:(?>{_LABEL}|.*@).*\n){{3,12}}")
# Lotus Notes has no label for the sender or the date, and may give each other label a line.
_NOTES = re.compile(r"(?ms)([^\n]+)\n\d(?>.*?^To[:\t\n])(?>.*?^cc[:\t\n]).*?^Subject[:\t\n]\s*[^\n]*\n")
# A phone runs a divider, three fields, any "Cc:", the subject and the message together.
_FLAT_LABEL = r"[^\W\d]{1,20}\s?: "
_FLAT_FIELD = rf"({_FLAT_LABEL}(?:(?!\s{_FLAT_LABEL}).){{0,999}}+)\s"
_FLAT = re.compile(
    rf"(-{{4,9}}[^-]{{1,40}}-{{4,9}}){_FLAT_FIELD * 3}(?:(?=Cc: ){_FLAT_FIELD})?({_FLAT_LABEL})"
)
# These show only that someone else's words follow: such a header that was wrapped anew, one in columns,
# and an address and a time in a line that has three labels or ends in a colon.
_GARBLED = re.compile(
    r"--[^-]{1,40}-{4,9}\w+ ?: ?\S|\s{3}To:\s(?=.{0,80}[@/])"
    r"|^(?=.* <[^<>\s]{1,80}@)(?=.*\d:\d\d)(?:.*[:：]$|(?>.*?\w: ){3})"
)
_REPLY_PREFIX = r"(?:\w{1,4} ?[:：] ?)*"
_LONGEST_LINE = 300
_LONGEST_HEADER = 30
FULL_LINE = 60


class Introduction(NamedTuple):
    sender: str | None = None
    when: str = ""
    subject: str | None = None


def unflattened(line: str, subject: str) -> list[str]:
    """With a line for each field of any header in it. Only the reply's subject tells where its own ends."""
    first, *parts = _FLAT.split(line)
    lines = [first]
    for start in range(0, len(parts), _FLAT.groups + 1):
        *fields, label, rest = parts[start : start + _FLAT.groups + 1]
        topic = re.match(rf"{_REPLY_PREFIX}{re.escape(_topic(subject))}(?!\w)", rest)
        end = topic.end() if topic else 0
        lines += *filter(None, fields), label + rest[:end], "", rest[end:].strip()
    return lines


def _topic(subject: str) -> str:
    return re.sub(f"^{_REPLY_PREFIX}", "", subject)


def introductions(rows: list[Row], subject: str) -> dict[int, tuple[Introduction, int]]:
    """Each under the index of its first row, with the index of the row after its last."""
    found = {}
    end = 0
    for index, (_, line) in enumerate(rows):
        if not (":" in line or "：" in line or line.endswith(("--", "__", "-*", " |"))) or index < end:
            continue
        start = _start_of_wrapped(rows, index, end)
        if each := _attribution(rows, start, index + 1) or (_RULE.fullmatch(line) and Introduction()):
            found[start] = each, (end := index + 1)
        elif header := _header(rows, start := index) or _by_shape(
            rows, start := max(index - 1, end), subject
        ):
            # Above a header, it is a divider in any language.
            start -= bool(start > end and _DIVIDER.fullmatch(rows[start - 1][1]))
            found[start], end = header, header[1]
        elif _GARBLED.search(line):
            found[index] = Introduction(), index
    return found


def _start_of_wrapped(rows: list[Row], index: int, first: int) -> int:
    for start in range(index, max(index - 3, first - 1), -1):
        line = rows[start][1]
        if not line or len(line) > _LONGEST_LINE or line.endswith((".", "!", "?")) or line[0] == "-":
            break
        if _OPENING.match(line) or line.endswith("<"):
            return start
    return index


def _attribution(rows: list[Row], start: int, end: int) -> Introduction | None:
    depth, line = rows[start][0], " ".join(text for _, text in rows[start:end])
    if not line.endswith((":", "：", "--")) or len(line) > _LONGEST_LINE:
        return None
    is_marked = next((level > depth for level, text in rows[end : end + 3] if text), False)
    return _wrote(line.strip("-* "), is_marked or (depth > 0 and (not start or rows[start - 1][0] < depth)))


@lru_cache
def _wrote(line: str, is_marked: bool) -> Introduction | None:
    address = _ADDRESS.search(line := re.sub(r"^In (message|article) <\S+>,?( you)?", "", line))
    has_year = re.search(r"\d{4}|\d[/.]\d\d?[/.]\d", line)
    # "The auditor wrote:" is the sender's own sentence, unless marks, an address or a date say otherwise.
    if _WROTE.search(line):
        is_sure = is_marked or "@" in line or bool(has_year and re.search(r"\d:\d\d", line))
    else:
        is_sure = is_marked and bool(address and (has_year or _VERB.match(line)))
    before, after = (line[: address.start()], line[address.start() :]) if address else (line, "")
    # The name is what the verb and the date leave.
    names = [_DATE.sub("", part).strip(" \xa0,،，:：") for part in _VERB.split(before)]
    name = next(filter(None, reversed(names)), "")
    return Introduction(sender_name(name + after), line) if is_sure else None


def _header(rows: list[Row], start: int) -> tuple[Introduction, int] | None:
    """A copied header: a sender, and a date or a subject. It ends with the last field that is known."""
    fields: dict[str, str] = {}
    end, role, above = start, "", ""
    for index, (_, line) in enumerate(rows[start : start + _LONGEST_HEADER], start):
        field = _FIELD.match(line)
        if field and (known := _ROLE.fullmatch(field[1].lower())):
            if (role := str(known.lastgroup)) in fields and role != "other":
                break
            fields[role], end = field[2].removesuffix(" |")[:_LONGEST_LINE], index + 1
        elif line and not (above and fields):
            break
        elif index == end and not field and _continues(role, above, rows[index : index + 2]):
            fields[role], end = f"{fields[role]} {line.strip()}"[:_LONGEST_LINE], index + 1
        above = line
    if "from" not in fields or not ("subject" in fields or ("date" in fields and "@" in fields["from"])):
        return None
    return Introduction(sender_name(fields["from"]), fields.get("date", ""), fields.get("subject")), end


def _by_shape(rows: list[Row], start: int, subject: str) -> tuple[Introduction, int] | None:
    """A header whose sender has no label that is known."""
    lines = (line.strip()[:_LONGEST_LINE] for _, line in rows[start : start + _LONGEST_HEADER])
    below = (line[:_LONGEST_LINE] for _, line in rows[start + 1 : start + 4] if ":" in line or "：" in line)
    if not (when := next(filter(_WHEN.match, below), None)):
        return None
    text, topic = "\n".join([*lines, "\n"]), _topic(subject)
    if not (header := _NOTES.match(text)) and topic != subject and (header := _FOREIGN.match(text)):
        # A reply may also hold an invitation, but that has neither this subject nor several addresses.
        is_sure = f" {topic}\n" in header[0] or (_ADDRESS.search(header[1]) and header[0].count("@") > 1)
        if not (is_sure and text[header.end()] == "\n"):
            return (Introduction(), start) if is_sure or "@" in header[1] or header[1].istitle() else None
    return (Introduction(sender_name(header[1]), when), start + header[0].count("\n")) if header else None


def _continues(role: str, above: str, below: list[Row]) -> bool:
    """Whether the first row below a field is the rest of it, and not the message."""
    line, after = below[0][1], below[1][1] if len(below) > 1 else "."
    if role == "subject":
        return bool(line) and len(above) > FULL_LINE and (not after or bool(_FIELD.match(after)))
    return "@" in line and (len(above) > FULL_LINE or above.endswith(("<", ",", ";")))
