"""Stop words, from the packages that carry them."""

from functools import cache

from .normalize import normalize


@cache
def stop_words_for(language: str) -> frozenset[str]:
    """SMART for English, as in both papers, and stopwords-iso for the rest. Empty where neither has any."""
    if language == "en":
        from RAKE import SmartStopList

        return frozenset(SmartStopList())
    from stopwordsiso import stopwords

    return frozenset(normalize(list(stopwords(language))))
