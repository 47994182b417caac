"""What a citation shows of a document: its title, author, date and link, where they are real."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

# Model-written: what programs put in a file's properties when nobody has.
_NO_TITLE = re.compile(
    r"(?i)microsoft (word|powerpoint|excel) - .*|about:blank|(https?|file):\S*|[a-z]:\\.*|[\W\d_]*"
    r"|\(?(anonymous|unspecified)\)?|.*\.(docx?|odt|rtf|pdf|txt|html?|md|tex|dvi|indd|pptx?|xlsx?)"
    r"|(untitled|unknown|no title|title|page|index|none|slide|(word |new )?document"
    r"|(powerpoint )?presentation)( document)?[ -]?\d*"
)
_NO_AUTHOR = re.compile(
    r"(?i)admin(istrator)?|(microsoft office |windows )?user|owner|author|unknown|\(?anonymous\)?|none|null"
    r"|python-docx|apache poi|un-?named|https?:\S*|[\W\d_]*"
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NUMERIC = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(st|nd|rd|th|\.)?"
_NAMED = [rf"(?i)\b{_DAY}[ -]{_MONTH},?[ -](?P<year>\d{{4}})", rf"(?i)\b{_MONTH} {_DAY},? (?P<year>\d{{4}})"]
_TIME = re.compile(
    r"(?i)(?:,| at| um| à|T)? ?(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?\s?([ap]m)?\s?([-+]\d\d:?\d\d)?"
)
_UNIX_TIME = re.compile(r"1\d{9}(\d{3}|\.\d+)?")
_WEB_ADDRESS = re.compile(r"(?i)https?://\S+")
_LONGEST_DATE = 200


def citation(
    title: object = None, author: object = None, date: object = None, url: object = None
) -> dict[str, Any]:
    """`Document`'s arguments, from what a file says of itself."""
    title, author, url = (
        " ".join(each.split()) if isinstance(each, str) else "" for each in (title, author, url)
    )
    return {
        "title": None if _NO_TITLE.fullmatch(title) else title,
        "author": None if _NO_AUTHOR.fullmatch(author) else author,
        "date": parse_date(date),
        "url": web_address(url),
    }


def web_address(text: str) -> str | None:
    return text if _WEB_ADDRESS.fullmatch(text) else None


def day_comes_first(values: Iterable[str]) -> bool | None:
    """Whether dates such as 01/02/2024 start with the day, if others beside them show it."""
    # Dates that open with their year show nothing, and there may be very many.
    found = filter(None, (_NUMERIC.search(each[:_LONGEST_DATE]) for each in values if not each[:4].isdigit()))
    orders = {int(m[1]) > 12 for m in found if len(m[1]) < 3 and max(int(m[1]), int(m[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def parse_date(value: object, day_first: bool | None = None) -> datetime.date | None:
    """The date in a value, with any time. None if there is none, or it could be either of two."""
    if not (text := str(value or "").strip()[:_LONGEST_DATE]):
        return None
    with suppress(ValueError):
        if len(text) == 8 or not text.isdecimal():
            return (datetime.date if len(text) <= 10 else datetime.datetime).fromisoformat(text)
    if _UNIX_TIME.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC)
    if match := next(filter(None, (re.search(pattern, text) for pattern in _NAMED)), None):
        year, month, day = int(match["year"]), _MONTHS.index(match["month"].casefold()) + 1, int(match["day"])
    elif not (match := _NUMERIC.search(text)):
        return None
    elif len(match[1]) == 4:
        year, month, day = int(match[1]), int(match[3]), int(match[4])
    else:
        day, month, year = int(match[1]), int(match[3]), int(match[4])
        # Nobody who writes dates with dots puts the month first.
        day_first = day > 12 if max(day, month) > 12 else match[2] == "." or day_first
        if (day_first is None and day != month) or (len(match[4]) < 4 and match[2] == "-"):
            return None
        day, month = (day, month) if day_first else (month, day)
        year += 0 if year > 99 else 2000 if year < 69 else 1900
    with suppress(ValueError):
        if not (time := _TIME.match(text, match.end())):
            return datetime.date(year, month, day)
        hour = int(time[1]) % 12 + 12 * (time[4].lower() == "pm") if time[4] else int(time[1])
        clock = f"{hour:02}:{time[2]}:{time[3] or '00'}{time[5] or ''}"
        return datetime.datetime.fromisoformat(f"{year:04}-{month:02}-{day:02}T{clock}")
    return None
