"""The `rouge` function."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal, TypeAlias

from ..errors import InputError
from ..records import Summary
from ..text.languages import detect
from .options import counter_for
from .scores import Scores

Text: TypeAlias = str | Summary

DEFAULT_METRICS = ("rouge-1", "rouge-2", "rouge-l", "rouge-su4")

_NON_ASCII_LETTER = re.compile(r"[^\x00-\x7f\W]")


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
    language: whose stemmer and sentence rules to use. Without it, stemming detects the references'
        language, and splitting follows English rules with every script's full stops.
    stem: count stems. English has the original's stemmer.
    split: for ROUGE-L and W, split lines further into sentences.
    tokenizer: "perl" is the original's rule, which deletes all but ASCII letters and digits.
    combine: pool the counts of all references, or keep the one with the best recall.
    alpha: the weight of precision in F.
    word_limit, byte_limit: cut the candidate and each reference to this length first.
    stop_words: words to leave out, or a file of them.
    irregular_forms: WordNet's folder of .exc files, consulted before the English stemmer.
    """
    if type(candidate) is not str:
        candidate = _text(candidate, "the candidate")
    texts = [references] if type(references) is str else _texts(references)
    if stem and language is None:
        language = stemming_language(texts, tokenizer)
    dropped = bases = None
    if stop_words is not None or irregular_forms is not None:
        from . import word_lists

        dropped = None if stop_words is None else word_lists.stop_words(stop_words)
        bases = None if irregular_forms is None else word_lists.irregular_forms(irregular_forms)
    try:
        names = (metrics,) if isinstance(metrics, str) else tuple(metrics)
        counter = counter_for(
            (names, language, stem, split, tokenizer, combine, alpha, word_limit, byte_limit, dropped, bases)
        )
    except TypeError as error:
        raise InputError(f"a setting has the wrong type ({error}): see help(swarmsum.rouge)") from error
    scores: Scores = counter.score(candidate, texts)
    return scores


def stemming_language(references: list[str], tokenizer: str) -> str:
    """Text that the original can read is stemmed as it would stem it."""
    if tokenizer != "perl":
        for text in references:
            if not text.isascii() and _NON_ASCII_LETTER.search(text):
                return detect(references)
    return "en"


def _text(value: object, what: str) -> str:
    if isinstance(value, Summary):
        return value.text
    if not isinstance(value, str):
        raise InputError(
            f"{what} must be a str, not {type(value).__name__}: pass one text, a sentence to a line"
        )
    return value


def _texts(references: object) -> list[str]:
    if not isinstance(references, list | tuple) and (
        isinstance(references, str | bytes | Mapping) or not isinstance(references, Iterable)
    ):
        references = [references]
    texts = [each if type(each) is str else _text(each, "a reference") for each in references]
    if not texts:
        raise InputError("there are no references: ROUGE needs at least one")
    return texts
