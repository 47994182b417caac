"""One spelling for the many ways an Arabic word is written."""

from collections.abc import Callable, Mapping
from unicodedata import normalize


def _span(first: int, last: int) -> range:
    return range(first, last + 1)


_VOWEL_MARKS = (*_span(0x064B, 0x0652), *_span(0x0656, 0x065F), 0x0670)
_QURANIC_MARKS = (*_span(0x0610, 0x061A), *_span(0x06D6, 0x06ED), *_span(0x08CA, 0x08FF))
_SPACING_MARKS = (*_span(0xFC5E, 0xFC63), *_span(0xFE70, 0xFE7F))
_DIRECTION_MARKS = (0x061C, *_span(0x200C, 0x200F), *_span(0x202A, 0x202E), *_span(0x2066, 0x2069))
_TATWEEL = 0x0640
_HAMZA_MARKS = _span(0x0653, 0x0655)

# Dropped before NFKC, which turns a spacing mark into a space. Hamza marks stay for it to seat.
_SILENT = dict.fromkeys((*_VOWEL_MARKS, *_QURANIC_MARKS, *_SPACING_MARKS, *_DIRECTION_MARKS, _TATWEEL))

FOLDING: dict[int, str | None] = {
    **_SILENT,
    **dict.fromkeys(_HAMZA_MARKS),
    **dict.fromkeys(map(ord, "أإآٱٲٳ"), "ا"),
    **dict.fromkeys(map(ord, "ىی"), "ي"),
    ord("ک"): "ك",
    **{zero + digit: str(digit) for zero in (0x0660, 0x06F0) for digit in range(10)},
}
"""The `str.translate` table that `fold` applies to text in NFKC."""


def translator(table: Mapping[int, int | str | None]) -> Callable[[str], str]:
    """`str.translate`, which is slow beyond ASCII, for only those texts that it would change."""
    is_untouched = frozenset(map(chr, table)).isdisjoint
    return lambda text: text if is_untouched(text) else text.translate(table)


_drop_silent, _unify = translator(_SILENT), translator(FOLDING)


def fold(text: str) -> str:
    """Drop marks and tatweel, and unify presentation forms, alef and ya variants, and digits."""
    return _unify(normalize("NFKC", _drop_silent(text)))
