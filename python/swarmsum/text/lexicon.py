"""A language's rules for words. They run once for each distinct word."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from .. import _core
from ..errors import InputError
from .cues import CUES, MONTHS, cue_words
from .normalize import normalize
from .stemming import StemWords, stemmer_for
from .stop_words import stop_words_for

Entry: TypeAlias = tuple[str, int]
"""A word's term, and its cues as bits."""

_CUE_BITS = _core.flags()[0]
_STOP, _NUMBER, _FIGURE, _VERB, _MONTH = (
    _CUE_BITS[cue] for cue in ("STOP", "NUMBER", "FIGURE", "VERB", "MONTH")
)
_MOST_REMEMBERED = 40_000


class Lexicon:
    """Called with distinct words, it gives each one's entry."""

    def __init__(self, language: str, stem: StemWords, stop_words: frozenset[str]) -> None:
        self._stem = stem
        self._is_english = language == "en"
        self._cues = dict.fromkeys(stop_words, _STOP)
        for cue in CUES.get(language, {}).keys() - {"joiners"}:
            for word in normalize(cue_words(language, cue)):
                self._cues[word] = self._cues.get(word, 0) | _CUE_BITS[cue.upper()]
        for month, names in enumerate(MONTHS.get(language, "").split(), 1):
            for word in normalize(names.split("/")):
                self._cues[word] = self._cues.get(word, 0) | month * _MONTH
        self._remembered: dict[str, Entry] = {}

    def __call__(self, words: list[str]) -> list[Entry]:
        # Another thread may replace the dictionary, but none takes anything out of it.
        remembered = self._remembered
        try:
            return list(map(remembered.__getitem__, words))
        except KeyError:
            pass
        if len(words) > _MOST_REMEMBERED:
            return self._analyse(words)
        if len(remembered) > _MOST_REMEMBERED:
            remembered = self._remembered = {}
        new = [word for word in words if word not in remembered]
        remembered.update(zip(new, self._analyse(new), strict=True))
        return list(map(remembered.__getitem__, words))

    def _analyse(self, words: list[str]) -> list[Entry]:
        forms = normalize(words)
        cues, past = self._cues, _VERB if self._is_english else 0
        if self._is_english:
            forms = [form if "'" not in form or form in cues else form.removesuffix("'s") for form in forms]
        # A stop word is not stemmed, and its space keeps it apart from any stem spelt the same.
        return [
            (" " + form, bits)
            if (bits := cues.get(form, 0)) & _STOP
            else (
                stem or form,
                bits | (_number_cues(form) if form[:1].isdigit() else past if form[-2:] == "ed" else 0),
            )
            for form, stem in zip(forms, self._stem(forms), strict=True)
        ]


def _number_cues(number: str) -> int:
    is_day_or_year = number.isdecimal() and (len(number) < 3 or number[:2] in ("19", "20"))
    return _NUMBER | _FIGURE if number[-1].isdigit() and not is_day_or_year else _NUMBER


def lexicon_for(
    language: str, stemmer: str | Callable[[str], str], stop_words: frozenset[str] | None
) -> Lexicon:
    """`stop_words` are normalised, or None for the language's own."""
    if isinstance(stemmer, str):
        return _shared_lexicon(language, stemmer, stop_words)

    def stem(words: list[str]) -> list[str]:
        stems = list(map(stemmer, words))
        for each in stems:
            if not isinstance(each, str):
                raise InputError(f"the stemmer must return a str for each word, not {type(each).__name__}")
        return stems

    return Lexicon(language, stem, _or_own(stop_words, language))


@lru_cache(maxsize=8)
def _shared_lexicon(language: str, stemmer: str, stop_words: frozenset[str] | None) -> Lexicon:
    return Lexicon(language, stemmer_for(language, stemmer), _or_own(stop_words, language))


def _or_own(stop_words: frozenset[str] | None, language: str) -> frozenset[str]:
    return stop_words_for(language) if stop_words is None else stop_words
