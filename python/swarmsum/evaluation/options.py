"""ROUGE's settings: checked, named in a signature, and turned into a native counter."""

import re
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from .. import _core
from ..errors import InputError
from ..settings.parameters import one_of, real, whole
from ..text.languages import language_code
from ..text.normalize import normalize
from ..text.stemming import stemmer_for
from . import porter
from .scores import Scores, signed

_METRIC = re.compile(
    r"rouge-(?:(?P<n>[1-9]\d?)|(?P<l>)l|w(?P<w>|-\d(?:\.\d+)?)|su(?P<su>\*|\d*)|s(?P<s>\*|\d*))",
    re.ASCII | re.IGNORECASE,
)
_USUAL_WEIGHT = 1.2
# The original stems nothing shorter.
SHORTEST_STEMMED = 4
_REMEMBERED_WORDS = 1 << 16


class RougeOptions(NamedTuple):
    """The arguments of `rouge`, with its word lists read."""

    metrics: tuple[str, ...]
    language: str | None
    stem: bool
    split: bool
    tokenizer: str
    combine: str
    alpha: float
    word_limit: int | None
    byte_limit: int | None
    stop_words: frozenset[str] | None
    irregular_forms: frozenset[tuple[str, str]] | None


@lru_cache(maxsize=16)
def counter_for(values: tuple[object, ...]) -> _core.rouge.Counter:
    """Takes a plain tuple of `RougeOptions`, since making the named one would slow each short call."""
    settings = _checked(RougeOptions._make(values))
    return _core.rouge.Counter(
        [_metric(name) for name in settings.metrics],
        best=settings.combine == "best",
        alpha=settings.alpha,
        ascii_only=settings.tokenizer == "perl",
        word_limit=settings.word_limit,
        byte_limit=settings.byte_limit,
        split_as=(settings.language or "en") if settings.split else None,
        term=_term_rule(settings),
        term_for_ascii=bool(settings.stem or settings.stop_words),
        results=(Scores, signed(_signature(settings))),
    )


def _checked(given: RougeOptions) -> RougeOptions:
    if not given.metrics:
        raise InputError("metrics is empty: name at least one, such as 'rouge-2'")
    for name, value in (("stem", given.stem), ("split", given.split)):
        if value not in (True, False):
            raise InputError(f"{name} must be True or False, not {value!r}")
    if given.word_limit is not None and given.byte_limit is not None:
        raise InputError("word_limit and byte_limit cannot both be set: choose one")
    settings = given._replace(
        language=None if given.language is None else language_code(given.language),
        stem=bool(given.stem),
        split=bool(given.split),
        tokenizer=one_of("tokenizer", given.tokenizer, ("unicode", "perl")),
        combine=one_of("combine", given.combine, ("pooled", "best")),
        alpha=real("alpha", given.alpha, 0, 1),
        word_limit=None if given.word_limit is None else whole("word_limit", given.word_limit, 1, 10**9),
        byte_limit=None if given.byte_limit is None else whole("byte_limit", given.byte_limit, 1, 10**9),
    )
    if settings.irregular_forms is not None and not (settings.stem and _stems_as_original(settings)):
        raise InputError("irregular_forms is part of English stemming: turn stem on for English, or omit it")
    return settings


def _metric(name: str) -> tuple[str, str, float]:
    """The name, its family, and its length, weight or gap."""
    match = _METRIC.fullmatch(name) if isinstance(name, str) else None
    if match is None or match.lastgroup is None:
        raise InputError(
            f"{name!r} is not a ROUGE metric: use names such as rouge-1, rouge-2, rouge-l, rouge-w, "
            "rouge-s4, rouge-su4 or rouge-su*"
        )
    family, number = match.lastgroup, match[match.lastgroup].strip("-*")
    if family != "w":
        return name, family, float(number or "inf")
    if not 0.1 <= (weight := float(number or _USUAL_WEIGHT)) <= 5:
        raise InputError(f"the weight in {name!r} must be from 0.1 to 5; the usual one is {_USUAL_WEIGHT}")
    return name, family, weight


def _term_rule(settings: RougeOptions) -> Callable[[str], str]:
    """What is counted in a word's place: an empty string for nothing."""
    dropped = {word.casefold() for word in normalize(list(settings.stop_words or ()))}
    stem = _stemmer(settings) if settings.stem else str

    @lru_cache(maxsize=_REMEMBERED_WORDS)
    def term(word: str) -> str:
        [word] = normalize([word])
        return "" if word.casefold() in dropped else (stem(word) or word).casefold()

    return term


def _stems_as_original(settings: RougeOptions) -> bool:
    return settings.language == "en" or settings.tokenizer == "perl"


def _stemmer(settings: RougeOptions) -> Callable[[str], str]:
    if settings.language and not _stems_as_original(settings):
        stem_all = stemmer_for(settings.language)
        return lambda word: stem_all([word])[0]
    bases = dict(settings.irregular_forms or ())
    return lambda word: word if len(word) < SHORTEST_STEMMED else bases.get(word) or porter.stem(word)


def _signature(settings: RougeOptions) -> str:
    fields = [f"swarmsum:{_core.VERSION}", "rouge:1.5.5"]
    for name, value in settings._asdict().items():
        if isinstance(value, frozenset):
            value = f"{zlib.crc32(ascii(sorted(value)).encode()):08x}"
        if name != "metrics" and value is not None:
            fields.append(f"{name.replace('_', '-')}:{str(value).lower()}")
    return "|".join(fields)
