"""Stop words, from the packages that carry them."""

from functools import cache

from .normalize import normalize

# Model-written: nouns that stopwords-iso holds, and that are short enough to pass for grammatical words.
_SHORT_NOUNS = {
    "ar": "عين عدس شبه صباح مساء لقاء قوة إطار أمين باسم أيار مايو",
    "cs": "den téma tipy",
    "de": "ende gott jahr mann tag tage tat teil uhr weg zeit",
    "es": "día días fin lado país sal uso",
    "fr": "dos état été gens mine mot sein voie",
    "it": "anni anno caso cima lato mesi nome ora ore uomo vita",
    "nl": "weer weg",
    "pt": "ano anos área dia fim hora lado mês nome obra povo tipo",
    "ru": """вид вода глаз год года году дело день дом друг душа жена лицо люди мать мир мира нога ночь окно
        отец пол путь рука ряд свет сила стол суть утро час""",
    "sv": "dag del",
}


@cache
def stop_words_for(language: str) -> frozenset[str]:
    """SMART for English, as in both papers, and stopwords-iso for the rest. Empty where neither has any."""
    if language == "en":
        from RAKE import SmartStopList

        return frozenset(SmartStopList())
    from stopwordsiso import stopwords

    return frozenset(normalize(list(stopwords(language))))


def short_nouns(language: str) -> set[str]:
    return set(normalize(_SHORT_NOUNS.get(language, "").split()))
