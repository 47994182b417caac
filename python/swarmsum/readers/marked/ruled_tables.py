"""Pandoc's tables, whose columns are marked by runs of dashes, rewritten with pipes."""

import re
from itertools import pairwise

_RULER = r" {0,3}-{3,}(?: +-{3,})+ *\n"
_BORDER = r" {0,3}-{9,} *\n"
_LINE = r"(?! *-{3,}[ -]*\n) *\S.*\n"
_TABLE = re.compile(
    r"(?m)(?P<code>^ *(?P<fence>```|~~~)(?s:.*?)(?:^ *(?P=fence)|\Z))"
    # Between borders, an empty line parts the rows. Otherwise each line is one.
    rf"|^(?P<border>{_BORDER})?(?P<head>(?(border)(?:{_LINE}){{1,9}}|{_LINE}))(?P<ruler>{_RULER})"
    rf"(?P<body>(?(border)(?:{_LINE}|\n){{1,999}}+|(?:{_LINE})++))(?(border){_BORDER})"
)


def with_piped_tables(text: str) -> str:
    return _TABLE.sub(_piped, f"{text}\n") if re.search(r"--- +---", text) else text


def _piped(table: re.Match[str]) -> str:
    if table["code"]:
        return table[0]
    starts = [0, *(run.start() for run in list(re.finditer("-+", table["ruler"]))[1:]), None]
    rows = []
    for row in (table["head"], *table["body"].strip("\n").split("\n\n" if table["border"] else "\n")):
        lines = row.splitlines()
        # Letters of double width would be cut in the wrong place.
        if any(line[at - 1 : at].strip() and line[at:] for line in lines for at in starts if at):
            return f"```\n{table[0]}```\n"
        cells = ([line[a:b].strip() for line in lines] for a, b in pairwise(starts))
        rows.append("|".join(["", *(" ".join(each).replace("|", "\\|") for each in cells), "\n"]))
    return "".join([rows[0], "|-" * (len(starts) - 1), "|\n", *rows[1:]])
