"""Characters for which a font gives no letter, so that PDFium gives their codes."""

import re
from typing import TYPE_CHECKING
from unicodedata import normalize

from ..notation import from_font

if TYPE_CHECKING:
    from .glyphs import Characters

UNMAPPED = "\ufffd"
HYPHEN = "\x02"
"""What PDFium puts in place of a hyphen that ends a line."""

# LibreOffice names this font's Greek letters for the Latin ones whose codes they have.
_SYMBOL_FONT = re.compile(rb"(^|\+)(Symbol(MT)?|StandardSym\w+)$")
# Controls, private use, and the part of TeX's code page that is not Latin-1.
_DOUBTFUL = re.compile("[\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xa1-\xbf\ue000-\uf8ff]|\r(?!\n)")
# TeX's bitmap fonts name no letters, but keep to its two code pages.
_TEX = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16\xbf", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄ“”–—£", strict=True))
# Ghostscript 10.0 moves the letters of a ligature up by a byte, and runs the last two of three together.
_MOVED = re.compile("[昀琀][昀椀氀琀케툀]")
_MOVED_BACK = str.maketrans("昀椀氀琀케툀", "filtﬁﬂ")
# It also folds the two bytes of a dash or a quotation mark into one, so that only the ink tells them apart.
_UNFOLDED = dict(zip("34&89<>=", "–—…‘’““”", strict=True))
_FOLDED = re.compile(f"[{''.join(_UNFOLDED)}]")
# Version 9.56 names the Greek letters and signs of a formula as Latin-1's, which TeX's fonts for those lack.
_MISNAMED = re.compile("(?![¬°±·×÷µ])[\xa1-\xff]")
# In TeX's font of symbols, the stroke of ≠ has the code of a 6.
_STROKE = re.compile("6(?==)")
_FORMULA_FONT = re.compile(rb"MathItalic|MathSymbols|CMMI|CMSY")
# A font draws a Chinese character and its radical with one glyph, and many producers name it for the radical.
_RADICAL = re.compile("[\u2e80-\u2fd5]")
_CHARACTERS = dict(
    zip(
        "⺎⺐⺒⺓⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "兀尢巳幺民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)


def with_letters(text: str, characters: "Characters") -> str:
    """With each such character as its letter, if its font shows which, and otherwise as `UNMAPPED`."""

    def letter(match: re.Match[str]) -> str:
        char, index = match[0], match.start()
        if char >= "\ue000":
            font = re.search(
                "(?i)symbol|wingdings(?![- ]?\\d)", characters.font_name(index).decode("latin-1")
            )
            symbol = from_font(char, font[0]) if font else char
            return symbol if len(symbol) == 1 and symbol != char else UNMAPPED
        if not characters.ask("HasUnicodeMapError", [index])[0]:
            return char if char.isprintable() or char.isspace() or char == "\xad" else UNMAPPED
        # A font of symbols draws no plain letters beside them, and one that names those has its own codes.
        near = range(max(index - 2, 0), min(index + 3, len(text)))
        beside = [at for at in near if text[at].isascii() and text[at].isalnum()]
        own, *others = characters.ask("GetTextObject", [index, *beside])
        if beside := [at for at, other in zip(beside, others, strict=True) if other == own]:
            return _TEX.get(char, UNMAPPED) if all(characters.ask("HasUnicodeMapError", beside)) else UNMAPPED
        # TeX's companion font has Latin-1's signs.
        return char if char > "\xa0" else UNMAPPED

    def unfolded(match: re.Match[str]) -> str:
        char, index = match[0], match.start()
        left, right, bottom, top = characters.ink(index)
        if char in "34&":
            is_sign = 0 < 3 * (top - bottom) < right - left
        else:
            is_sign = bottom - characters.baseline(index) > max(top - bottom, 0.36 * characters.size(index))
        return _UNFOLDED[char] if is_sign else char

    def greek(match: re.Match[str]) -> str:
        symbol = from_font(match[0], "symbol")
        return (
            symbol
            if len(symbol) == 1 and _SYMBOL_FONT.search(characters.font_name(match.start()))
            else match[0]
        )

    def in_formulas(pattern: re.Pattern[str], instead: str) -> str:
        return pattern.sub(
            lambda each: instead if _FORMULA_FONT.search(characters.font_name(each.start())) else each[0],
            text,
        )

    if characters.is_converted:
        text = in_formulas(_MISNAMED, UNMAPPED)
        text = _FOLDED.sub(unfolded, _MOVED.sub(lambda pair: pair[0].translate(_MOVED_BACK), text))
    text = in_formulas(_STROKE, "\u0338") if "6=" in text else text
    if "Office" in characters.producer and characters.has_font(_SYMBOL_FONT):
        text = re.sub("[A-Za-z]", greek, text)
    if not text.isascii():
        text = _RADICAL.sub(lambda each: _CHARACTERS.get(each[0]) or normalize("NFKC", each[0]), text)
    return _DOUBTFUL.sub(letter, text)
