"""When a quoted message was sent, from the words that introduce it."""

import datetime
import re
from functools import lru_cache

from ...records import Document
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
# Chinese, Japanese and Korean put the half of the day before the time.
_TIME = re.compile(
    r"(?i)(?P<before>下午|晚上|午後|오후|上午|午前|오전)? ?(?<![\d+-])(?P<clock>\d\d?:\d\d(?::\d\d)?)"
    r"\s?(?P<after>[ap]\.?\s?m\b|[صم]\b)?\s{0,2}\(?(?:GMT|UTC)?(?P<zone>[-+]\d\d:?\d\d)?"
)
_AFTERNOON = re.compile("[pPم下晚]|午後|오후")
# The two readings of a date such as 3/4/24 are further apart than this.
_DAYS_TO_REPLY = 21
_TWO_DAYS = 48 * 3600


def quoted_date(written: str, reply: datetime.date | None) -> datetime.date | None:
    """`reply` is the date of the message that quotes it, which no quotation can follow."""
    dates = _readings(written)
    if reply and len(dates) > 1:
        dates = [each for each in dates if 0 <= reply.toordinal() - each.toordinal() <= _DAYS_TO_REPLY]
    date = dates[0] if len(dates) == 1 else None
    if not (date and reply):
        return date
    # A program writes it in the replier's zone. Some servers stamp all mail as UTC, which says nothing.
    if isinstance(date, datetime.datetime) and isinstance(reply, datetime.datetime) and reply.utcoffset():
        date = date.replace(tzinfo=date.tzinfo or reply.tzinfo)
    # What would put it just after its reply was written in another zone, and only the day is known.
    sent, replied = (Document("", date=each).timestamp or 0 for each in (date, reply))
    day = min(date.toordinal(), datetime.datetime.fromtimestamp(replied, datetime.UTC).toordinal())
    return datetime.date.fromordinal(day) if 0 < sent - replied < _TWO_DAYS else date


@lru_cache
def _readings(written: str) -> list[datetime.date]:
    text = re.sub(r"(\d{4})[年년] ?(\d\d?)[月월] ?", r"\1-\2-", _TIME.sub(" ", written))
    if named := _NAMED.search(text):
        day, *months, year = named.groups()
        text = f"{year}-{next(number for number, name in enumerate(months, 1) if name)}-{day}"
    days = list(filter(None, {parse_date(text, day_first) for day_first in (True, False)}))
    if not (time := _TIME.search(written)):
        return days
    half = time["before"] or time["after"] or ""
    clock = re.sub(r"\d", lambda digit: str(int(digit[0])), time["clock"])
    clock += (half and ("pm" if _AFTERNOON.match(half) else "am")) + (time["zone"] or "")
    return [parse_date(f"{day} {clock}") or day for day in days]
