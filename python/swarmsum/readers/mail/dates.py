"""When a quoted message was sent, from the words that introduce it."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache

from ..citing import parse_date

# Model-written: how each month's name starts.
_MONTHS = [
    *("j[aä]n|ene|gen|янв|يناير|كانون الثاني", "f[eé][bv]|фев|فبراير|شباط"),
    *("m[aä]r|mr[zt]|maa|мар|مارس|آذار", "a[pvb]r|апр|[أا]بريل|نيسان", "ma[iygj]|mei|ма[йя]|مايو|أيار"),
    *("jui?n|giu|июн|يونيو|حزيران", "jui?l|lug|июл|يوليو|تموز", "aug|ao[uû]|ago|авг|[أا]غسطس|آب"),
    *("se[pt]|сен|سبتمبر|أيلول", "o[cktu]t|окт|[أا]كتوبر|تشرين الأول", "nov|ноя|نوفمبر|تشرين الثاني"),
    "d[eéi][cz]|дек|ديسمبر|كانون الأول",
]
_NAMED = re.compile(
    rf"(?i)\b(\d\d?)\.? (?:de )?(?:{'|'.join(f'({each})' for each in _MONTHS)})\w*\.?[,،]? (?:de )?(\d{{4}})"
)
_TIME = re.compile(
    r"(?i)(?P<before>下午|晚上|午後|오후|上午|午前|오전)? ?(?<![\d+-])(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d))?\s?(?P<after>[ap]\.?\s?m\b|[صم]\b)?\s?(?:GMT|UTC)?(?P<zone>[-+]\d\d:?\d\d)?"
)
# The two readings of a date such as 3/4/24 are further apart than this.
_DAYS_TO_REPLY = 21


def quoted_date(written: str, reply: datetime.date | None) -> datetime.date | None:
    """`reply` is the date of the message that quotes it, which no quotation can follow."""
    readings = _readings(written)
    if reply and len(readings) > 1:
        readings = tuple(each for each in readings if 0 <= _days(each, reply) <= _DAYS_TO_REPLY)
    date = readings[0] if len(readings) == 1 else None
    if not (isinstance(date, datetime.datetime) and isinstance(reply, datetime.datetime)):
        return date
    # A program writes it in the replier's zone. Some servers stamp all mail as UTC, which says nothing.
    if not date.tzinfo and reply.utcoffset():
        date = date.replace(tzinfo=reply.tzinfo)
    sent, replied = (each.replace(tzinfo=each.tzinfo or datetime.UTC) for each in (date, reply))
    return date.date() if sent > replied and _days(date, reply) == 0 else date


def _days(earlier: datetime.date, later: datetime.date) -> int:
    return later.toordinal() - earlier.toordinal()


@lru_cache
def _readings(written: str) -> tuple[datetime.date, ...]:
    text = re.sub(r"(\d{4})[年년] ?(\d\d?)[月월] ?", r"\1-\2-", _TIME.sub(" ", written))
    if named := _NAMED.search(text):
        day, *months, year = named.groups()
        text = f"{year}-{next(number for number, name in enumerate(months, 1) if name)}-{day}"
    days = {parse_date(text, day_first) for day_first in (True, False)}
    time = _TIME.search(written)
    return tuple(_at(day, time) if time else day for day in days if day)


def _at(day: datetime.date, time: re.Match[str]) -> datetime.date:
    hour = int(time["hour"])
    if half := time["before"] or time["after"]:
        hour = hour % 12 + 12 * bool(re.match("[pPم下晚]|午後|오후", half))
    clock = ":".join(f"{int(part or 0):02}" for part in (hour, time["minute"], time["second"]))
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(f"{day.isoformat()}T{clock}{time['zone'] or ''}")
    return day
