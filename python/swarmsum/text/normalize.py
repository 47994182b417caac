"""One spelling for each word."""

from .arabic.spelling import fold, translator

_HEBREW_POINTS = (*range(0x0591, 0x05BE), 0x05BF, 0x05C1, 0x05C2, 0x05C4, 0x05C5, 0x05C7)
# The soft hyphen, word joiner, byte-order mark and variation selectors, and the dot that "İ".lower() leaves.
_INVISIBLE = (0x00AD, 0x2060, 0xFEFF, *range(0xFE00, 0xFE10), 0x0307)
_unify = translator({**dict.fromkeys(_HEBREW_POINTS + _INVISIBLE), **str.maketrans("’٫٬", "'.,")})


def normalize(words: list[str]) -> list[str]:
    """Lower case and NFKC, without invisible characters or the optional marks of Arabic and Hebrew."""
    return [word.lower() if word.isascii() else _unify(fold(word).lower()) for word in words]
