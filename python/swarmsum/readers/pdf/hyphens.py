"""Words that a line's end breaks with a hyphen."""

import re
import warnings

from .vocabulary import Vocabulary

# These break words by default. Browsers and office suites do so only when asked.
TYPESETTER = re.compile(r"TeX|dvip|groff|Typst|InDesign|QuarkXPress|FrameMaker|Arbortext|3B2")
# How much a hyphen at a line's end says for a broken word.
_OWN, _POSSIBLE, _LIKELY, _SURE = 0, 1, 3, 8
_BROKEN_WORD = re.compile(r"\b(\w++)-\n(\w+)(?=(-\w)?)")
# Model-written: what nearly always keeps a hyphen after or before it, and what is never a word by itself.
_HEADS = {"self", "well", "ill", "high", "low", "long", "short", "half", "cross", "full", "double"}
_TENS = re.compile("(?i)(twen|thir|for|fif|six|seven|eigh|nine)ty")
_TAILS = {"based", "term", "related", "specific", "driven", "scale", "year", "oriented", "owned", "known"}
_ENDING = re.compile(r"t?ing|ted|[st]ions?|sional|tional|ity|ly|ments?|ous|[ae]nces?|ties|cal|tive|ble")
_PREFIX = re.compile(r"co|de|ex|mi|re|non|pr[eé]|anti|multi|semi|intra|socio")
_CONJUNCTION = re.compile(r"(and|und|oder)\s|(or|to)\s\w+-")
# With and without the hyphen, these are common words that mean different things.
_TWO_WORDS = re.compile(r"re-(sign(s|ed|ing)?|sent|formed|treat(ed|ment))|co-ops?")
# These write their compounds as one word.
_COMPOUNDING = ("da", "de", "fi", "hu", "nb", "nl", "no", "sv")


def join_broken_words(text: str, is_typeset: bool, name: str) -> str:
    """Drop a hyphen at a line's end if it only breaks a word."""
    # Some producers break words with U+2010, which few authors type.
    text = text.replace("\u2010\n", "-\n" if re.search(r"\u2010\w", text) else "")
    if "-\n" not in text:
        return text
    words = Vocabulary(_BROKEN_WORD.sub(" ", text))
    signs = {match.start(): _evidence(match, words) for match in _BROKEN_WORD.finditer(text)}
    # In narrow columns, up to a third of the author's own hyphens end a line.
    by_chance = min(len(signs), sum(count for word, count in words.own.items() if "-" in word) / 3)
    breaks_words = is_typeset or sum(signs.values()) >= _SURE + by_chance
    enough = _POSSIBLE if breaks_words else _SURE

    def joined(match: re.Match[str]) -> str:
        head, tail, sign = match[1], match[2], signs[match.start()]
        # As in "pre- and post-war".
        if _CONJUNCTION.match(text, match.start(2)) and sign < _LIKELY:
            return f"{head}- {tail}"
        if enough <= sign < _LIKELY and _TWO_WORDS.fullmatch(f"{head}-{tail}".lower()):
            warnings.warn(
                f"a line of {name} ends within {head + tail!r}, which could be {f'{head}-{tail}'!r}: "
                "check it if it is quoted",
                stacklevel=1,
            )
        return head + ("" if sign >= enough else "-") + tail

    return _BROKEN_WORD.sub(joined, text)


def _evidence(match: re.Match[str], words: Vocabulary) -> int:
    head, tail, goes_on = match.groups()
    whole = head + tail
    as_one, as_two = (words.own[each.casefold()] for each in (whole, f"{head}-{tail}"))
    follows_hyphen = match.string[match.start() - 1] == "-"
    # As in the French "a-t-elle".
    is_liaison = head == "t" and follows_hyphen
    if as_two > as_one or not head.isalpha() or is_liaison:
        return _OWN
    if _ENDING.fullmatch(tail):
        return _SURE
    if as_one:
        # One text may have both "re-sign" and "resign".
        return _LIKELY
    is_one_case = (tail[0].islower() and not head.isupper()) or (whole.isupper() and whole in words)
    # Greek is broken after a word's first vowel too.
    if (min(len(head), len(tail)) < 2 and not "ά" <= tail[0] <= "ώ") or not is_one_case:
        return _OWN
    may_stand = _PREFIX.fullmatch(head.lower()) or (len(head) > 2 and head in words)
    # Few programs break the parts of "sister-in-law".
    is_within = goes_on or follows_hyphen
    if is_within and (head in words and tail in words if whole in words else len(head) > 3 or head in words):
        return _OWN
    if whole in words:
        return _POSSIBLE if tail in words and (may_stand or len(head) < 3) else _SURE
    are_words = may_stand and len(tail) > 2 + head.istitle() and tail in words
    is_usual = (head.lower() in _HEADS and len(tail) > 3) or tail in _TAILS or _TENS.fullmatch(head)
    return _OWN if is_usual or (are_words and words.language not in _COMPOUNDING) else _POSSIBLE
