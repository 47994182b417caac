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

Entry: TypeAlias = str | tuple[str, int]
"""A word's term, with its cues as bits if it has any."""

_CUE_BITS = _core.flags()[0]
_STOP, _NUMBER, _FIGURE, _VERB, _MONTH = (
    _CUE_BITS[cue] for cue in ("STOP", "NUMBER", "FIGURE", "VERB", "MONTH")
)
_MOST_REMEMBERED = 40_000


class Lexicon:
    """Called with distinct words, it gives each one's entry."""

    def __init__(self, language: str, stem: StemWords, stop_words: frozenset[str] | None) -> None:
        self._stem = stem
        self._is_english = language == "en"
        self._cues = _cue_table(language, stop_words)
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
        if self._is_english:
            forms = [
                form if "'" not in form or form in self._cues else form.removesuffix("'s") for form in forms
            ]
        cues, past = self._cues, "ed" if self._is_english else " "
        return [
            self._with_cues(form, stem) if form < ":" or form in cues or form.endswith(past) else stem or form
            for form, stem in zip(forms, self._stem(forms), strict=True)
        ]

    def _with_cues(self, form: str, stem: str) -> Entry:
        cues = self._cues.get(form, 0)
        if cues & _STOP:
            # It is not stemmed, and the space keeps it apart from any stem spelt the same.
            return " " + form, cues
        if form[:1].isdigit():
            return stem or form, cues | _number_cues(form)
        return stem or form, cues | _VERB if self._is_english and form.endswith("ed") else cues


@lru_cache(maxsize=8)
def _cue_table(language: str, stop_words: frozenset[str] | None) -> dict[str, int]:
    table = dict.fromkeys(stop_words_for(language) if stop_words is None else stop_words, _STOP)
    lists = [
        (_CUE_BITS[cue.upper()], cue_words(language, cue))
        for cue in CUES.get(language, ())
        if cue != "joiners"
    ]
    lists += [
        (month * _MONTH, names.split("/")) for month, names in enumerate(MONTHS.get(language, "").split(), 1)
    ]
    for bits, words in lists:
        for word in normalize(words):
            table[word] = table.get(word, 0) | bits
    return table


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

    return Lexicon(language, stem, stop_words)


@lru_cache(maxsize=8)
def _shared_lexicon(language: str, stemmer: str, stop_words: frozenset[str] | None) -> Lexicon:
    return Lexicon(language, stemmer_for(language, stemmer), stop_words)
