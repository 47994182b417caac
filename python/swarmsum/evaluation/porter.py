"""Porter's stemmer (1980) in the variant that ROUGE-1.5.5 uses, which no library offers.

It has Porter's own later changes (-bli, -logi), and its step 4 may strip up to three suffixes in turn, so
that "agreement" becomes "agreem".
"""

from collections.abc import Mapping

_STEP_2 = {
    **dict.fromkeys(["ational", "ation", "ator"], "ate"),
    **dict.fromkeys(["alli", "alism", "aliti"], "al"),
    **dict.fromkeys(["izer", "ization"], "ize"),
    **dict.fromkeys(["iveness", "iviti"], "ive"),
    **dict.fromkeys(["ousli", "ousness"], "ous"),
    **dict.fromkeys(["bli", "biliti"], "ble"),
    **{"tional": "tion", "enci": "ence", "anci": "ance", "entli": "ent"},
    **{"eli": "e", "fulness": "ful", "logi": "log"},
}
_STEP_3 = {
    **dict.fromkeys(["icate", "iciti", "ical"], "ic"),
    **dict.fromkeys(["ative", "ful", "ness"], ""),
    "alize": "al",
}
_STEP_4 = (
    {
        **dict.fromkeys(["able", "ible", "al", "ance", "ence", "ant", "ate", "ement"], ""),
        **dict.fromkeys(["er", "ic", "ism", "iti", "ive", "ize", "ou", "ous"], ""),
    },
    {"ment": ""},
)
_LONGEST_SUFFIX = 7


def stem(word: str) -> str:
    """The stem of a lower-case word."""
    word = _without_tense(_without_plural(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for rules in (_STEP_2, _STEP_3):
        word = _replace_suffix(word, rules, 1)
    for rules in _STEP_4:
        word = _replace_suffix(word, rules, 2)
    word = _replace_suffix(word, {"ion" if word.endswith(("sion", "tion")) else "ent": ""}, 2)
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _without_plural(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return _replace_suffix(word, {"eed": "ee"}, 1)
    base = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(base[-1] * 2) and base[-1] not in "aeiouylsz":
        return base[:-1]
    return base + "e" if base.endswith(("at", "bl", "iz")) or _is_short(base) else base


def _replace_suffix(word: str, rules: Mapping[str, str], least_measure: int) -> str:
    """Only the longest suffix that matches is tried."""
    for cut in range(max(len(word) - _LONGEST_SUFFIX, 0), len(word)):
        if word[cut:] in rules:
            return word[:cut] + rules[word[cut:]] if _measure(word[:cut]) >= least_measure else word
    return word


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, y is a vowel."""
    shape: list[str] = []
    for letter in word:
        shape.append("v" if letter in "aeiou" or (letter == "y" and shape[-1:] == ["c"]) else "c")
    return "".join(shape)


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """One syllable that ends consonant, vowel, consonant, as "hop" does."""
    shape = _shape(word)
    return shape.count("v") == 1 and shape.endswith("cvc") and word[-1] not in "wxy"
