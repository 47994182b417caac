"""Whether the day that a PDF was made is its document's date."""

import datetime
import re

from ..citing import parse_date

# `Creator` names the program whose document was converted. A library leaves it empty or fills it itself.
_NO_CREATOR = r"(?i)|anonymous|.*(reportlab|fpdf|pypdf|mupdf|pdfium).*"
# Office suites and printer drivers may name only themselves.
_EXPORTER = r"(?i)office|print|quartz|skia"


def own_date(created: str, creator: str, producer: str, opening: str) -> datetime.date | None:
    """An export may be years later than its document, so its day counts only if `opening` prints it too."""
    # A build that is meant to be reproducible stamps the first day of 1970, 1980 or 2000.
    date = parse_date(re.sub(r"^D:|(1970|1980|2000)0101.*", "", created)[:8])
    if date is None or (re.fullmatch(_NO_CREATOR, creator) and not re.search(_EXPORTER, producer)):
        return date
    # The month may be in any language.
    day, year = rf"(?<!\d)0?{date.day}(?!\d)", rf"(?<!\d){date.year}(?!\d)"
    forms = rf"(\w{{1,9}}[./ ] ?)?{day}(\D{{1,18}}|\D\d\d?\D){year}|{year}\D\d\d?\D{day}"
    printed = (parse_date(match[0]) for match in re.finditer(forms, opening))
    return date if any(each in (None, date) for each in printed) else None
