"""Words that a line's end breaks."""

import re

from ..blocks import UNSPACED

# These break words by default. Browsers and office suites do so only when asked.
TYPESETTER = re.compile(r"TeX|dvip|groff|Typst|InDesign|QuarkXPress|FrameMaker|Arbortext|3B2")
# How much a hyphen at a line's end says for a broken word.
_OWN, _POSSIBLE, _LIKELY, _SURE = 0, 1, 3, 8
_BROKEN_WORD = re.compile(r"\b(\w++)-\n(\w+)(?=(-\w)?)")
# Model-written: what nearly always keeps a hyphen after or before it, and what is never a word by itself.
_HEADS = {"self", "well", "ill", "high", "low", "long", "short", "half", "cross", "full", "double"}
_TAILS = {"based", "term", "related", "specific", "driven", "scale", "year", "oriented", "owned", "known"}
_ENDING = re.compile(r"t?ing|ted|[st]ions?|sional|tional|ity|ly|ments?|ous|[ae]nces?|ties|cal|tive|ble")
_CONJUNCTION = re.compile(r"(and|und|oder)\s|(or|to)\s\w+-")
# A line's end is no space after a range's dash, within an address, or in Chinese, Japanese and Thai.
_NO_SPACE = re.compile(rf"\n(?:(?<=\S[–—/\xad]\n)|(?<=[{UNSPACED}]\n)|(?=[{UNSPACED}ก-ฮเ-ไ]))")
# The rest of an address has a sign or a figure in it, unlike the word after one.
_ENDED_ADDRESS = re.compile(
    r"((?:://|\bwww\.)\S{1,200}/)\n(?=[(\"]|[^\0-~]|([A-Za-z'’]+|\d+|\W)[.,:;!?]?(\s|\0|$))"
)


def join_broken_words(text: str, is_typeset: bool) -> str:
    """Drop a hyphen at a line's end if it only breaks a word. The rest of the text is the dictionary."""
    # Some producers break words with U+2010, which few authors type.
    text = text.replace("\u2010\n", "-\n" if re.search(r"\u2010\w", text) else "")
    text = _ENDED_ADDRESS.sub(r"\1 ", text) if "/\n" in text else text
    # An option, such as --leak-check, may be broken after its dashes.
    text = _NO_SPACE.sub("", re.sub(r"--\n(?<!\S--\n)(?=[a-z]+[-=])", "--", text))
    if "-\n" not in text:
        return text
    whole = re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", text).casefold())
    words = set(whole)

    def evidence(match: re.Match[str]) -> int:
        head, tail = match[1].casefold(), match[2].casefold()
        if (head + tail in words or _ENDING.fullmatch(match[2])) and (head + tail).isalpha():
            # One text may have both "re-sign" and "resign".
            return _SURE if _ENDING.fullmatch(match[2]) else _LIKELY
        is_compound = (
            f"{head}-{tail}" in words
            or (head in words and tail in words)
            or (head in _HEADS and len(tail) > 3)
            or tail in _TAILS
            or (match[3] and len(head) > 3)
        )
        return _OWN if is_compound or not (head.isalpha() and match[2].islower()) else _POSSIBLE

    signs = list(map(evidence, _BROKEN_WORD.finditer(text)))
    # In narrow columns, up to a third of the author's own hyphens end a line.
    by_chance = min(len(signs), sum("-" in word for word in whole) / 3)
    breaks_words = is_typeset or sum(signs) > _SURE + by_chance
    enough = _POSSIBLE if breaks_words else _SURE

    def joined(match: re.Match[str]) -> str:
        # As in "pre- and post-war".
        if _CONJUNCTION.match(text, match.start(2)) and evidence(match) < _LIKELY:
            return f"{match[1]}- {match[2]}"
        return match[1] + ("" if evidence(match) >= enough else "-") + match[2]

    return _BROKEN_WORD.sub(joined, text)
