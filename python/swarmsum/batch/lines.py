"""The lines of a JSON Lines file of any size."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TextIO, TypeAlias

from ..errors import InputError
from ..readers.decoding import STANDARD_INPUT, check_encoding, display_name, unreadable
from ..records import MOST_CHARS

Line: TypeAlias = tuple[int, str | None]
"""Its number, and its text unless that is past the limit."""

UNDECODED = "\udcff"
"""Stands for bytes that are not in the file's encoding, so that they spoil only their own line."""

ONE_TO_A_LINE = "put each group on a line of its own, as jq -c does (jq -c '.[]' for a list)"

_MARK_UNDECODED = "swarmsum.mark"
codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, error.end))

# Besides white space: the byte-order marks of joined files, padding, and the end-of-file mark of DOS.
_BLANK = " \t\n\v\f\xa0\ufeff\0\x1a"


@contextmanager
def open_lines(path: str, encoding: str | None) -> Iterator[Iterator[Line]]:
    """The lines that are not blank. `-` is standard input."""
    check_encoding(encoding)
    piped = path == STANDARD_INPUT
    try:
        file = open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped)  # noqa: SIM115
    except OSError as error:
        raise unreadable(path, error) from error
    with file:
        text = io.TextIOWrapper(file, encoding or json.detect_encoding(file.peek()), _MARK_UNDECODED)
        yield _unless_indented(_lines(text), path)


def _lines(file: TextIO) -> Iterator[Line]:
    for number, line in enumerate(iter(lambda: file.readline(MOST_CHARS + 1), ""), 1):
        if len(line) > MOST_CHARS:
            while line and not line.endswith("\n"):
                line = file.readline(1 << 20)
            yield number, None
        elif text := line.strip(_BLANK):
            yield number, text


def _unless_indented(lines: Iterator[Line], path: str) -> Iterator[Line]:
    """JSON that is spread over lines is refused whole, since some of its lines would pass for groups."""
    opening = list(islice(lines, 1))
    if opening and opening[0][1] in ("[", "{") and (second := next(lines, None)):
        opening.append(second)
        try:
            json.loads(second[1] or "")
        except (ValueError, RecursionError):
            raise InputError(f"{display_name(path)} is JSON but not JSON Lines: {ONE_TO_A_LINE}") from None
    yield from opening
    yield from lines
