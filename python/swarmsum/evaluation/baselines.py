"""Plain rankings of sentences, to compare the methods with."""

import math
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from ..errors import InputError
from ..settings import Settings
from ..text.normalize import normalize
from ..text.stemming import stemmer_for
from ..text.stop_words import stop_words_for

# The usual values: how soon a repeated term stops counting, and how much a sentence's length matters.
_K1, _B = 1.2, 0.75
# Thai and Lao, Burmese, Khmer, kana and Han, which are written without spaces.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def in_random_order(lines: Sequence[str], settings: Settings, language: str) -> list[str]:
    # The text is in the seed, or topics of one length would all get the same order.
    return random.Random(f"{settings.seed} {lines[:1]!a}").sample(lines, len(lines))


def by_bm25(lines: Sequence[str], settings: Settings, language: str) -> list[str]:
    """Each sentence is a document. Its terms are stems, without stop words."""
    if settings.query is None:
        raise InputError("it ranks sentences by a query: give the topic one, or leave bm25 out")
    stem, stop_words = stemmer_for(language), stop_words_for(language)

    def terms(text: str) -> Counter[str]:
        return Counter(stem([word for word in _words(text) if word not in stop_words]))

    counts = {line: terms(line) for line in lines}
    holders = Counter(term for own in counts.values() for term in own)
    mean_length = sum(own.total() for own in counts.values()) / max(len(lines), 1) or 1
    rarity = {
        term: math.log(1 + (len(lines) - holders[term] + 0.5) / (holders[term] + 0.5))
        for term in terms(settings.query)
    }

    def score(line: str) -> float:
        own = counts[line]
        damping = _K1 * (1 - _B + _B * own.total() / mean_length)
        return sum(weight * own[term] * (_K1 + 1) / (own[term] + damping) for term, weight in rarity.items())

    return sorted(lines, key=score, reverse=True)


def _words(text: str) -> Iterable[str]:
    """Text without spaces gives its pairs of characters."""
    for kind, letters in groupby(normalize([text])[0], _kind):
        run = "".join(letters)
        if kind == "unspaced":
            yield from (run[at : at + 2] for at in range(max(len(run) - 1, 1)))
        elif kind == "spaced":
            yield run


@lru_cache(maxsize=1 << 14)
def _kind(character: str) -> str | None:
    if unicodedata.category(character)[0] not in "LMN":
        return None
    return "unspaced" if _UNSPACED.match(character) else "spaced"


RANKINGS = {"bm25": by_bm25, "random": in_random_order}
