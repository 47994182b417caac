"""ROUGE: its settings, checked once, and the rules that turn a word into the term that is counted."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from os import PathLike
from typing import Literal, TypeAlias

from .. import _core
from ..errors import InputError
from ..summary import Summary
from ..text.arabic.spelling import fold
from . import porter
from .scores import Score, Scores

Text: TypeAlias = str | Summary

DEFAULT_METRICS = ("rouge-1", "rouge-2", "rouge-l", "rouge-su4")

_METRIC = re.compile(
    r"rouge-(?:(?P<n>[1-9]\d?)|(?P<l>l)|w(?P<w>|-\d(?:\.\d+)?)|su(?P<su>\*|\d*)|s(?P<s>\*|\d*))",
    re.ASCII | re.IGNORECASE,
)
_DEFAULT_WEIGHT = 1.2
# The original stems nothing shorter.
_SHORTEST_STEMMED = 4
_REMEMBERED_WORDS = 1 << 16
_NO_LIMIT = (1 << 31) - 1


def rouge(
    candidate: Text,
    references: Text | Iterable[Text],
    *,
    metrics: str | Iterable[str] = DEFAULT_METRICS,
    language: str | None = None,
    stem: bool = False,
    split: bool = True,
    tokenizer: Literal["unicode", "perl"] = "unicode",
    combine: Literal["pooled", "best"] = "pooled",
    alpha: float = 0.5,
    word_limit: int | None = None,
    byte_limit: int | None = None,
    stop_words: str | PathLike[str] | Iterable[str] | None = None,
    irregular_forms: str | PathLike[str] | None = None,
) -> Scores:
    """Score a summary against one or more references, as ROUGE-1.5.5 does but in any script.

    metrics: any of "rouge-N", "rouge-l", "rouge-w" (or "rouge-w-1.5" for another weight), "rouge-sN" and
        "rouge-suN", where N is the n-gram's length or the widest gap, and * is any gap.
    language: whose stemmer and sentence rules to use.
    stem: count stems. English has the original's stemmer.
    split: for ROUGE-L and W, split lines further into sentences.
    tokenizer: "perl" is the original's rule, which deletes all but ASCII letters and digits.
    combine: pool the counts of all references, or keep the one with the best recall.
    alpha: the weight of precision in F.
    word_limit, byte_limit: cut the candidate and each reference to this length first.
    stop_words: words to leave out, or a file of them.
    irregular_forms: WordNet's folder of .exc files, consulted before the English stemmer.
    """
    if stop_words is not None or irregular_forms is not None:
        from . import word_lists

        dropped = None if stop_words is None else word_lists.stop_words(stop_words)
        bases = None if irregular_forms is None else word_lists.irregular_forms(irregular_forms)
    else:
        dropped = bases = None
    if isinstance(metrics, str):
        metrics = (metrics,)
    try:
        scorer = _scorer(
            tuple(metrics),
            language,
            stem,
            split,
            tokenizer,
            combine,
            alpha,
            word_limit,
            byte_limit,
            dropped,
            bases,
        )
    except TypeError as error:
        raise InputError(
            f"a setting of rouge has the wrong type ({error}): see help(swarmsum.rouge)"
        ) from error
    return scorer.score(
        candidate if type(candidate) is str else _text(candidate, "the candidate"),
        [references] if type(references) is str else _texts(references),
    )


@lru_cache(maxsize=16)
def _scorer(
    metrics, language, stem, split, tokenizer, combine, alpha, word_limit, byte_limit, dropped, bases
):
    @lru_cache(maxsize=_REMEMBERED_WORDS)
    def term(word):
        word = fold(unicodedata.normalize("NFKC", word).casefold())
        if dropped and word in dropped:
            return ""
        return porter.stem(word) if stem and len(word) >= _SHORTEST_STEMMED else word

    return _core.rouge.Counter(
        [_metric(name) for name in metrics],
        best=combine == "best",
        alpha=alpha,
        ascii_only=tokenizer == "perl",
        word_limit=word_limit,
        byte_limit=byte_limit,
        term=term,
        term_for_ascii=bool(stem or dropped),
        results=(Scores, Score, f"rouge|tokenizer:{tokenizer}|stem:{stem}"),
    )


def _metric(name: str) -> tuple[str, str, float]:
    """The name, its family, and its length, weight or gap."""
    match = _METRIC.fullmatch(name) if isinstance(name, str) else None
    if match is None or match.lastgroup is None:
        raise InputError(
            f"{name!r} is not a ROUGE metric: use names such as rouge-1, rouge-2, rouge-l, rouge-w, "
            "rouge-s4, rouge-su4 or rouge-su*"
        )
    family, number = match.lastgroup, match[match.lastgroup].strip("-*lL")
    if family != "w":
        return name, family, float(number or "inf")
    if not 0.1 <= (weight := float(number or _DEFAULT_WEIGHT)) <= 5:
        raise InputError(f"the weight in {name!r} must be from 0.1 to 5; the usual one is {_DEFAULT_WEIGHT}")
    return name, family, weight


def _text(value: object, what: str) -> str:
    if isinstance(value, Summary):
        return value.text
    if not isinstance(value, str):
        raise InputError(
            f"{what} must be a str, not {type(value).__name__}: pass its text, one sentence to a line"
        )
    return value


def _texts(references: Text | Iterable[Text]) -> list[str]:
    several = isinstance(references, Iterable) and not isinstance(references, str | bytes | Mapping)
    texts = [_text(each, "a reference") for each in (references if several else [references])]
    if not texts:
        raise InputError("there are no references: ROUGE needs at least one")
    return texts
