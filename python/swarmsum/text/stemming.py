"""Stemmers by name."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import Stemmer

from ..errors import InputError
from .languages import NAMES

StemWords: TypeAlias = Callable[[list[str]], list[str]]

_SNOWBALL = frozenset(Stemmer.algorithms())
_ALIASES = {"roots": "root", "khoja": "root", "light": "arabic"}
_OTHERS = ("snowball", "martin", "root", "isri", "none")


def stemmer_name(name: str) -> str:
    """The one name by which a stemmer is known."""
    plain = _ALIASES.get(name.lower(), name.lower())
    if plain not in _SNOWBALL and plain not in _OTHERS:
        raise InputError(
            f"unknown stemmer {name!r}: choose snowball, porter, martin, root, light, isri, none, "
            "a Snowball language such as french, or pass a function from a word to its stem"
        )
    return plain


def resolve_stemmer(language: str, name: str | None = None) -> str:
    """The named stemmer, or else the language's Snowball stemmer, or else "none"."""
    if name not in (None, "snowball"):
        return stemmer_name(str(name))
    own = NAMES.get(language, "")
    return own if own in _SNOWBALL else "none"


def stemmer_for(language: str, name: str | None = None) -> StemWords:
    """A function from normalised words to their stems."""
    return _stemmer(resolve_stemmer(language, name))


@cache
def _stemmer(name: str) -> StemWords:
    if name in _SNOWBALL:
        # The lexicon is the cache. PyStemmer holds the GIL throughout, so threads can share one.
        stem_words: StemWords = Stemmer.Stemmer(name, 0).stemWords
        return stem_words
    if name == "none":
        return list
    stem = _word_stemmer(name)
    return lambda words: list(map(stem, words))


def _word_stemmer(name: str) -> Callable[[str], str]:
    if name == "root":
        from .arabic import arabic_root

        return arabic_root
    from nltk.stem import ISRIStemmer, PorterStemmer

    stemmer = ISRIStemmer() if name == "isri" else PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    stem: Callable[[str], str] = stemmer.stem
    return stem
