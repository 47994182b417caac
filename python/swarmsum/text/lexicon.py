"""A language's rules for words. The core asks about each distinct word once, and remembers the answer."""

import zlib
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import TypeAlias

from .. import _core
from ..errors import InputError
from . import scales
from .cues import CUES, cue_words
from .languages import detected_code
from .normalize import normalize
from .stemming import StemWords, resolve_stemmer, stemmer_for
from .stop_words import short_nouns, stop_words_for

Entry: TypeAlias = tuple[str, int, int]
"""A word's term, its cues as bits, and which number, month, weekday or end of a scale it is."""
Stemmer: TypeAlias = str | Callable[[str], str]

MOST_SENTENCES = 5_000_000

_CUE = _core.cue_bits()
_STOP, _GRAMMATICAL, _POLE, _VERB = (_CUE[cue] for cue in ("STOP", "GRAMMATICAL", "POLE", "VERB"))
_NO_CUES = (0, 0)
# Where no list says which stop words are grammatical, those up to this length are. Some scripts are denser.
_LONGEST_GRAMMATICAL = {"zh": 1, "ja": 2, "ko": 2, "he": 3}
_USUAL_LONGEST_GRAMMATICAL = 4


class Lexicon:
    """Called with distinct words, it gives each one's entry."""

    def __init__(self, language: str, stemmer: Stemmer | None, stop_words: frozenset[str] | None) -> None:
        """`stop_words` are normalised, or None for the language's own."""
        self.language, self.joiners, self._stop_words = language, cue_words(language, "joiners"), stop_words
        if callable(stemmer):
            self.stemmer, self._stem = function_name(stemmer), _checked(stemmer)
        else:
            self.stemmer, self._stem = resolve_stemmer(language, stemmer), stemmer_for(language, stemmer)

    def __call__(self, words: list[str]) -> list[Entry]:
        forms, listed, poles = normalize(words), self._listed, self._poles_by_stem
        if is_english := self.language == "en":
            forms = [form if "'" not in form or form in listed else form.removesuffix("'s") for form in forms]
        entries = []
        for form, stem in zip(forms, self._stem(forms), strict=True):
            cues, value = listed.get(form, _NO_CUES)
            if not value and stem in poles and not cues & _STOP:
                cues, value = cues | _POLE, poles[stem]
            if cues & _STOP:
                # The space keeps it apart from any stem that is spelt the same.
                stem = " " + (form if cues & _GRAMMATICAL else stem or form)
            elif form[:1].isdigit():
                cues, value = _number(form)
            elif is_english and form.endswith("ed"):
                cues |= _VERB
            entries.append((stem or form, cues, value))
        return entries

    @cached_property
    def _listed(self) -> dict[str, tuple[int, int]]:
        """The cues and value of each word that some list has."""
        language = self.language
        stop_words = stop_words_for(language) if self._stop_words is None else self._stop_words
        longest = _LONGEST_GRAMMATICAL.get(language, _USUAL_LONGEST_GRAMMATICAL)
        grammatical = set(cue_words(language, "grammatical")) or {w for w in stop_words if len(w) <= longest}
        grammatical -= short_nouns(language)
        table = {word: (_STOP | _GRAMMATICAL * (word in grammatical), 0) for word in stop_words}
        for cue, value, words in _lists(language):
            for word in normalize(words):
                cues, earlier = table.get(word, _NO_CUES)
                if value is None or not earlier:
                    table[word] = cues | _CUE[cue], earlier or value or 0
        return table

    @cached_property
    def _poles_by_stem(self) -> dict[str, int]:
        """So that "increased" is found by "increase". Only English stems are close enough."""
        if self.stemmer not in ("english", "porter"):
            return {}
        poles = {word: value for word, (cues, value) in self._listed.items() if cues & _POLE}
        return dict(zip(self._stem(list(poles)), poles.values(), strict=True))


def _lists(language: str) -> Iterator[tuple[str, int | None, list[str]]]:
    """Each list's cue, its value if it has one, and its words."""
    for cue in CUES.get(language, {}).keys() - {"joiners", "grammatical"}:
        yield cue.upper(), None, cue_words(language, cue)
    for cue, lists, values in (
        ("MONTH", scales.MONTHS, range(1, 13)),
        ("WEEKDAY", scales.WEEKDAYS, range(1, 8)),
        ("NUMERAL", scales.NUMERALS, scales.NUMBERS),
    ):
        for value, forms in zip(values, lists.get(language, "").split(), strict=False):
            yield cue, value, forms.split("/")
    for number, scale in enumerate(scales.OPPOSITES.get(language, "").strip().splitlines(), 1):
        for end, words in enumerate(scale.split("|")):
            yield "POLE", 2 * number + end, words.split()


def _number(form: str) -> tuple[int, int]:
    digits = form.replace(",", "") if form[-4:-3] == "," else form
    if not digits.isdecimal() or len(digits) > 9:
        return _CUE["NUMBER"] | _CUE["FIGURE"] * form[-1].isdigit(), zlib.crc32(digits.encode()) | 1 << 31
    is_year = len(form) == 4 and 1800 <= int(digits) < 2100
    kind = _CUE["YEAR"] if is_year else _CUE["FIGURE"] * (len(digits) > 2)
    return _CUE["NUMBER"] | kind, int(digits)


def _checked(stemmer: Callable[[str], str]) -> StemWords:
    def stem(words: list[str]) -> list[str]:
        stems = list(map(stemmer, words))
        for each in stems:
            if not isinstance(each, str):
                raise InputError(f"the stemmer must return a str for each word, not {type(each).__name__}")
        return [each.encode(errors="replace").decode() for each in stems]

    return stem


def function_name(function: object) -> str:
    return getattr(function, "__qualname__", type(function).__qualname__)


def rules_for(
    stemmer: Stemmer | None = None,
    stop_words: frozenset[str] | None = None,
    usual_stemmers: tuple[tuple[str, str], ...] = (),
    most_sentences: int = MOST_SENTENCES,
) -> _core.Rules:
    """Every language's lexicon. `usual_stemmers` pairs languages with the stemmers that stand in for None."""
    # A caller's function may not give the same answers next time, so they are not kept.
    make = _shared_rules.__wrapped__ if callable(stemmer) else _shared_rules
    return make(stemmer, stop_words, usual_stemmers, most_sentences)


@lru_cache(maxsize=8)
def _shared_rules(
    stemmer: Stemmer | None,
    stop_words: frozenset[str] | None,
    usual_stemmers: tuple[tuple[str, str], ...],
    most_sentences: int,
) -> _core.Rules:
    def lexicon_for(code: str) -> Lexicon:
        language = detected_code(code)
        return Lexicon(language, stemmer or dict(usual_stemmers).get(language), stop_words)

    return _core.Rules(lexicon_for, most_sentences)
