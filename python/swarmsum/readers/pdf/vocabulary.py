"""Which strings of letters are words. A PDF does not say where one ends and the next starts."""

import re
from collections import Counter
from collections.abc import Container
from functools import cache, cached_property

from ...text.languages import detect

_LISTED = ("de", "en", "es", "fr", "it", "nl", "pt")


class Vocabulary:
    """A text's own words, and then those of its language, which are loaded only if they are asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.own = Counter(re.findall(r"\w+(?:-\w+)*", text.casefold()))

    @cached_property
    def language(self) -> str:
        return detect([self._text[:20_000]])

    def is_listed(self, word: str) -> bool:
        return self.language in _LISTED and word.lower() in _words_of(self.language)

    def __contains__(self, word: str) -> bool:
        return word.casefold() in self.own or self.is_listed(word)


@cache
def _words_of(language: str) -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary
