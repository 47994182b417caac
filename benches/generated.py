"""Text that nothing was tuned to: nonsense whose vocabulary grows without bound, as a language's does."""

from functools import lru_cache

import numpy as np

# The commonest words, the syllables of the rest, and what parts words and ends sentences.
_SCRIPTS = {
    "en": (
        "the of and to in a is that for it was on with as by at",
        [c + v for c in "bdfgklmnprstvz" for v in "aeiou"],
        " ",
        ".",
    ),
    "ar": (
        "في من على إلى أن عن مع التي هذا بعد",
        [c + v for c in "بتجحدرسصعفقكلمن" for v in ("", "ا", "و", "ي")],
        " ",
        ".",
    ),
    "zh": ("的 了 在 是 和 有 对 也", [chr(code) for code in range(0x4E00, 0x5A00, 3)], "", "。"),
}


@lru_cache(8)
def sentences(count, language="en", seed=0):
    """About 20 words each, drawn by Zipf's law."""
    common, syllables, space, stop = _SCRIPTS[language]
    common = common.split()

    def word(rank):
        if rank <= len(common):
            return common[rank - 1]
        spelt, rank = "", rank * 7 + len(syllables)
        while rank:
            rank, digit = divmod(rank, len(syllables))
            spelt += syllables[digit]
        return spelt

    random = np.random.default_rng(seed)
    lengths = random.integers(8, 33, count)
    ranks, places = np.unique(random.zipf(1.3, lengths.sum()) % 10**7 + 1, return_inverse=True)
    words = np.array([word(int(rank) - 1 or 1) for rank in ranks], object)[places]
    return [space.join(each).capitalize() + stop for each in np.split(words, lengths.cumsum()[:-1])]


def paragraphs(count, language="en", seed=0):
    """`count` sentences, five to a paragraph."""
    every, space = sentences(count, language, seed), _SCRIPTS[language][2]
    return [space.join(every[start : start + 5]) for start in range(0, count, 5)]
