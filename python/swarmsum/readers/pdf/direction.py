"""Right-to-left lines in reading order.

A PDF records where each letter is drawn, and every producer draws Arabic in an order of its own. So the
order is rebuilt from the positions alone.
"""

import re
import unicodedata
from bisect import bisect
from functools import lru_cache
from itertools import groupby, pairwise

from .glyphs import KASHIDA, Glyph
from .unmapped import HYPHEN, UNMAPPED

_LETTERS = "\u05d0-\u05f2\u0621-\u064a\u066e-\u06d3\u06fa-\u08c9\ufb1d-\ufdfb\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_LEFT_TO_RIGHT = re.compile(rf"[^\W\d_{_LETTERS}]")
# Before a figure or a Latin word, it is the author's way to attach a prefix.
STRETCH = re.compile(rf"{KASHIDA}+(?=[{_LETTERS}])")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
# Ghostscript may give an Arabic glyph the code of a Latin letter, a sign, a Chinese character or a hyphen.
_STRAYS = "\xf8-\u024f\u2300-\u259f\u2800-\u9fff"
_MISLABELLED = re.compile(rf"[{HYPHEN}{_STRAYS}](?:(?<=[ء-ْ][{_STRAYS}])|(?<=..)(?=[ء-ْ]))")

# Over one letter per glyph: R and L for the two directions, 0 for a digit and b for a bracket.
_LATIN_WORDS = r"(0+([.,:/]0+)*)?L([^Rb]*b[^Rb ][^Rb]*b)*([^R]*L)?"
# "A330 - 200" looks the same as "200 - A330", which is likely only for a year or a list's number.
_LATIN_PHRASE = rf"{_LATIN_WORDS}(([ .,:/+–-]|, | ?[=≈<>≤≥] ?| [-–] (?=0{{1,3}}[^0]))?0+)*"
_RUN_IN_ARABIC = re.compile(rf"{_LATIN_PHRASE}|0+([.,:/،٫٬]0+)*")
# After Hebrew, a range, or an amount with its sign, is one number.
_RUN_IN_HEBREW = re.compile(rf"{_LATIN_PHRASE}|[$€£₪]?0+([-+.,:/]0+)*[%°₪]?")
_RIGHT_TO_LEFT_RUN = re.compile(r"R([^L]*R)?")

# Nothing joins on to the left of these, so they can end a ligature but never start one.
_NON_JOINING = "اأإآدذرزوؤةى"
_USUAL_LIGATURES = ("الله", "لله", "لم", "لح", "لج", "لخ", "لمح")
_STOPS = ".،؟!?"
_BRACKETS = ("()", "[]", "{}", "«»", "“”")
MIRRORED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}
# Arabic writers often double them, as quotation marks, and PDFium may mirror only one of the two.
_DOUBLED = rf"(?<!\S)[()]{{2}}(?=[{_LETTERS}])|(?<=[{_LETTERS}])[()]{{2}}(?!\w)"
_BRACKET = re.compile(rf"(?=([{re.escape(''.join(_BRACKETS))}]))(?:{_DOUBLED}|\1\1?)")
_END_OF_WORD = re.compile(r"[،,.:]?(\s|$|[⁰¹²³⁴-⁹])")
# As a share of the font size. The narrowest spaces are about a fifth of it, and a seventh in TeX's Persian.
_WORD_GAP, _RIGHT_TO_LEFT_GAP = 0.15, 0.12


def is_right_to_left(text: str) -> bool:
    """By most of its letters, and not its first: an Arabic sentence may open with a Latin name."""
    count = len(RIGHT_TO_LEFT.findall(text))
    return count > 0 and count > len(_LEFT_TO_RIGHT.findall(text))


def logical_text(letters: list[Glyph], others: list[Glyph], right_to_left: bool, runs_on: bool) -> str:
    """A line's text, from its letters (leftmost first), its marks and spaces, and its page's direction.

    It `runs_on` if it goes on with a right-to-left sentence, which two Latin phrases may then bound.
    """
    pieces = _as_seen(letters, others)
    directions = "".join(map(_direction, pieces))
    if (runs_on and "R" in directions) or _runs_leftwards(directions, right_to_left):
        pieces = _mirrored(pieces, directions)
    else:
        for run in _RIGHT_TO_LEFT_RUN.finditer(directions):
            pieces[run.start() : run.end()] = _mirrored(pieces[run.start() : run.end()], run[0])
    text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), "".join(pieces))
    text = _MISLABELLED.sub(UNMAPPED, " ".join(text.split()))
    return face_brackets(text) if "R" in directions else text


def _runs_leftwards(directions: str, page_does: bool) -> bool:
    """As its page does, unless it starts and ends in the other script, and its stop is at that one's end."""
    own, other = ("R", "L") if page_does else ("L", "R")
    letters = re.sub("[^RL]", "", directions)
    if not letters or own in letters[0] + letters[-1]:
        return page_does
    if directions[0] in _STOPS or directions[-1] in _STOPS:
        return directions[0] in _STOPS
    return page_does if letters.count(own) > letters.count(other) / 2 else not page_does


def _as_seen(letters: list[Glyph], others: list[Glyph]) -> list[str]:
    """The text of each glyph, with a space wherever one is drawn or there is room for one."""
    starts = [i for i, (a, b) in enumerate(pairwise(letters), 1) if b.x - a.x > 0.01]
    glyphs = letters
    if len(starts) + 1 < len(letters):
        groups = pairwise([0, *starts, len(letters)])
        glyphs = [letters[a] if b == a + 1 else _ligature(letters[a:b]) for a, b in groups]
    texts, origins = [each.text for each in glyphs], [each.x for each in glyphs]
    usual = glyphs[len(glyphs) // 2]
    room = usual.size * (_RIGHT_TO_LEFT_GAP if RIGHT_TO_LEFT.match(usual.text) else _WORD_GAP)
    breaks = {
        i: [" "]
        for i, (a, b) in enumerate(pairwise(glyphs), 1)
        if b.left - a.right > room and KASHIDA not in (a.text, b.text)
    }
    inkless = sorted(
        (each.x, each.text)
        for each in others
        if not each.size and each.text.replace("\u200c", "").isprintable()
    )
    for index, between in groupby(inkless, lambda each: bisect(origins, each[0] - 0.01)):
        # XeTeX draws Persian's non-joiner as a space that takes no room.
        is_tight = 0 < index < len(texts) and index not in breaks and RIGHT_TO_LEFT.match(texts[index])
        breaks[index] = ["\u200c" if is_tight and origins[index] - x < 0.05 else text for x, text in between]
    for other in others:
        if other.size and unicodedata.combining(other.text[0]):
            place = bisect(origins, other.middle)
            near = [i for i in range(len(glyphs))[max(place - 2, 0) : place + 1] if texts[i][0].isalpha()]
            if near:
                index = min(near, key=lambda i: _distance(other, glyphs[i]))
                texts[index] = _with_mark(texts[index], glyphs[index], other)
    for index in sorted(breaks.keys() - {0, len(glyphs)}, reverse=True):
        texts[index:index] = breaks[index]
    return texts


def _distance(mark: Glyph, base: Glyph) -> tuple[float, float]:
    # Marks lean to the left of their letters.
    place = mark.middle + 0.05 * base.size
    return max(base.x - place, place - base.right, 0), abs(base.middle - place)


def _with_mark(text: str, base: Glyph, mark: Glyph) -> str:
    """In a ligature, the mark follows the letter whose share of the width it is over."""
    if len(text) > 40 or not RIGHT_TO_LEFT.match(text):
        return text + mark.text
    letters = re.findall(r".[\u064b-\u065f\u0670]*", text, re.S)
    share = (base.right - mark.middle) / max(base.right - base.x, 0.01)
    index = min(max(int(share * len(letters)), 0), len(letters) - 1)
    # A plain alef takes no vowel of its own but tanween.
    index -= index > 0 and letters[index] == "ا" and mark.text != "\u064b"
    letters[index] += "".join(each for each in mark.text if each not in letters[index])
    return "".join(letters)


def _ligature(letters: list[Glyph]) -> Glyph:
    """One glyph for the letters that are drawn from one point."""
    if RIGHT_TO_LEFT.match(letters[0].text) and _is_backwards(letters):
        letters = letters[::-1]
    left, right = min(letter.left for letter in letters), max(letter.right for letter in letters)
    return letters[0]._replace(text="".join(letter.text for letter in letters), left=left, right=right)


def _is_backwards(ligature: list[Glyph]) -> bool:
    text = "".join(letter.text[0] for letter in ligature)
    if text in _USUAL_LIGATURES or text[::-1] in _USUAL_LIGATURES:
        return text not in _USUAL_LIGATURES
    if text[0] in _NON_JOINING or text[-1] in _NON_JOINING:
        return text[0] in _NON_JOINING
    # PDFium reverses a whole word, and with it the letters of each ligature.
    return ligature[0].middle <= ligature[-1].middle


@lru_cache(maxsize=4096)
def _direction(piece: str) -> str:
    if _BRACKET.match(char := piece[0]):
        return "b"
    return "R" if RIGHT_TO_LEFT.match(char) else "0" if char.isdigit() else "L" if char.isalpha() else char


def _mirrored(pieces: list[str], directions: str) -> list[str]:
    """From right to left, but for numbers and Latin phrases."""
    turned = list(map(MIRRORED.get, pieces, pieces))
    is_hebrew = "R" in directions and pieces[directions.index("R")] < "\u0600"
    for run in (_RUN_IN_HEBREW if is_hebrew else _RUN_IN_ARABIC).finditer(directions):
        turned[run.start() : run.end()] = pieces[run.start() : run.end()][::-1]
    return turned[::-1]


def face_brackets(text: str) -> str:
    """Some producers store a bracket as it is drawn, mirrored, so only its place shows which way it faces."""
    if not _BRACKET.search(text):
        return text
    faced = list(text)
    unclosed: set[str] = set()
    for match in _BRACKET.finditer(text):
        pair, index = next(each for each in _BRACKETS if match[1] in each), match.start()
        is_first = index == 0 or text[index - 1].isspace()
        is_last = _END_OF_WORD.match(text, match.end()) is not None
        opens = pair not in unclosed if is_first == is_last else is_first
        faced[index : match.end()] = pair[not opens] * len(match[0])
        unclosed = unclosed | {pair} if opens else unclosed - {pair}
    return "".join(faced)
