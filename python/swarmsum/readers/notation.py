"""Exponents, subscripts and formulas as plain text that keeps their meaning."""

import re
from typing import Any

from .blocks import GAP

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_ENDING = re.compile(r"(?i)st|nd|rd|th|[èe]me|er|re|es?|[®©™°ºª′″]|[\W_]*[.,;:]")
_NOTE_MARK = re.compile(r"\[.*\]|[*∗†‡§¶]+")
_NOTE_NUMBERS = re.compile(r"\(?[\da-z]{1,3}([,–-] ?\d{1,3})*\)?")
_SEVERAL_NUMBERS = re.compile(r"\d{1,3}([,–-] ?\d{1,3})+")
_CENTS = re.compile(r"[.,]?\d\d")
_USUAL_CENTS = re.compile(r"00|50|75|9\d|[4-8]9")
_PRICE = re.compile(r"[$€£¥] ?[\d,]+[.,]\d\d$")
# No year, share or price has an exponent.
_NO_BASE = re.compile(r"(\b(19|20)\d\d|%|[$€£¥] ?(?!10$)\d[\d,.]*)$")
_ONE_TERM = re.compile(r"[\d.]+|[^\W\d]+|\([^()]*\)")
_FONT_CODE = re.compile(r"(?!\s)[\0-\xff\uf000-\uf0ff]")
_INVISIBLE_OPERATOR = re.compile("[\u2061-\u2064]")
# German closes a quotation with the marks that open an English or a French one.
_PAUSE = re.compile(r"([.,;:!?\"”’»。،؟」]|[^\s(][“‘«‹›]|[.!?][)\]])$")

# These fonts draw other characters in place of Latin letters and the upper half of a code page.
_SYMBOL_FONT = {
    **{code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}"},
    **dict(zip(b"abcdefghijklmnopqrstuwxyz-", "αβχδεφγηιϕκλμνοπθρστυωξψζ−", strict=True)),
    **dict(zip(b"ABCDEFGHIKLMNOPQRSTUWXYZ", "ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖ", strict=True)),
    **dict(zip(b"\xa2\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xd6", "′≤∞←→°±≥×•÷≠≈√", strict=True)),
}
_WINGDINGS = dict(zip(b"JLlnoq\xa7\xa8\xd8\xdf\xe0\xe8\xfb\xfc\xfd\xfe", "☺☹•▪☐☐▪☐•←→→✗✓☒☑", strict=True))

# MathML's names, and then Word's.
_LAYOUTS = {
    **{"mfrac": "fraction", "msup": "raised", "msub": "lowered", "msubsup": "both", "msqrt": "root"},
    **{"f": "fraction", "sSup": "raised", "sSub": "lowered", "sSubSup": "both", "rad": "root"},
    "d": "brackets",
}
_IN_A_ROW = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "semantics"),
    *("oMath", "oMathPara", "r", "t", "e", "num", "den", "sup", "sub", "deg", "ins", "func", "fName", "box"),
}
_USUAL_PROPERTIES = (["bar"], ["lin"], ["skw"], ["("], [")"])
_UNSEEN = ("Pr", "annotation", "annotation-xml", "mphantom", "del", "bookmarkStart", "bookmarkEnd")


def raised(text: str, before: str) -> str:
    """A superscript that follows `before`. A note's mark is dropped where it would hide a sentence's end."""
    mark = text.strip()
    if not mark or _ENDING.fullmatch(mark):
        return text
    if mark in ("o", "a") and before[-1:].isdigit():
        return text.replace("o", "º").replace("a", "ª")
    # Shops raise the cents of a price.
    if _CENTS.fullmatch(mark) and _PRICE.search(before[-20:] + mark):
        return text
    if _USUAL_CENTS.fullmatch(mark) and _PRICE.search(f"{before[-20:]}.{mark}"):
        return text.replace(mark, f".{mark}")
    # Several numbers after a word are references, and no exponent.
    if _SEVERAL_NUMBERS.fullmatch(mark) and len(before) > 2 and before[-3:].isalpha():
        return text.replace(mark, "")
    takes_no_exponent = _PAUSE.search(before[-3:]) or _NO_BASE.search(before[-20:])
    if _NOTE_MARK.fullmatch(mark) or (takes_no_exponent and _NOTE_NUMBERS.fullmatch(mark)):
        return text.replace(mark, "")
    return text.replace(mark, "™" if mark == "TM" else _shifted(mark, _RAISED, "^"))


def lowered(text: str) -> str:
    mark = text.strip()
    return text.replace(mark, _shifted(mark, _LOWERED, "_")) if mark else text


def _shifted(mark: str, table: dict[int, int], sign: str) -> str:
    return mark.translate(table) if all(ord(each) in table for each in mark) else sign + grouped(mark)


def grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def from_font(text: str, font: str) -> str:
    """Text in a font of symbols, whose codes Word stores as they are or in the private-use area."""
    drawn = {"symbol": _SYMBOL_FONT, "wingdings": _WINGDINGS}.get(font.lower(), {})
    return _FONT_CODE.sub(lambda code: drawn.get(ord(code[0]) & 0xFF, GAP), text)


def formula(element: Any) -> str:
    """A MathML or Word formula on one line, or a gap if it has a layout that one line cannot show."""
    try:
        return _INVISIBLE_OPERATOR.sub("", _linear(element)).strip()
    except (ValueError, RecursionError):
        return GAP


def _linear(element: Any) -> str:
    name = re.split("[}:]", element.tag)[-1]
    if name in ("t", "mi", "mn", "mo", "mtext"):
        return "".join(element.itertext())
    parts = [_linear(child) for child in element.iterchildren("*") if not child.tag.endswith(_UNSEEN)]
    # Word names brackets other than round ones, and a fraction without a bar, in its properties.
    is_usual = not element.get("linethickness") and not any(
        each.tag.endswith(("Chr", "}type")) and each.values() not in _USUAL_PROPERTIES
        for each in element.iterfind("*/*")
        if each.getparent().tag.endswith("Pr") and not each.tag.endswith("sepChr")
    )
    match _LAYOUTS.get(name) if is_usual else None, parts:
        case None, _ if name in _IN_A_ROW:
            text = (element.text or "").strip()
            for part in parts:
                # Two and a half is not 21/2.
                text += " " + part if "/" in part[1:] and text[-1:].isalnum() else part
            return text
        case "fraction", [above, below]:
            return f"{grouped(above)}/{grouped(below)} "
        case "raised", [base, power]:
            return grouped(base) + _shifted(power, _RAISED, "^")
        case "lowered", [base, index]:
            return base + lowered(index)
        case "both", [base, index, power]:
            return base + lowered(index) + _shifted(power, _RAISED, "^")
        case "root", _ if name == "msqrt" or not any(parts[:-1]):
            return "√" + grouped("".join(parts))
        case "brackets", [inside]:
            return f"({inside})"
    raise ValueError(name)
