"""A person's lines as pieces, with the signature and the footers set apart."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..blocks import Piece
from ..replies import AFTERWORD, SIGNATURE
from .footers import ADDED_LINE, WARNING, is_footer, is_small_print
from .names import tag_of, tags, without_direction_marks

# Model-written: what closes a message.
_WORDS = (
    r"((best|kind(est)?|warm(est)?|many|with( best| kind)?|thanks (and|&)( best)?) )?(regards|wishes|thanks)"
    r"( again| in advance| a lot)?|best|cheers|thank you|(yours )?(sincerely|faithfully|truly)|yours"
    r"|br|rgds|thx|all the best|talk soon|take care|warmly|(bien )?cordialement"
    r"|bien à vous|bonne journée|merci|(un )?saludos?( cordiales)?|atentamente|(cordiali )?saluti"
    r"|met vriendelijke groet(en)?|с уважением"
    r"|((mit )?(freundlich|viel|best|lieb|herzlich|schön)en? )?gr[uü](ß|ss)(en?)?|[mlv]f?g"
    r"|(مع )?(خالص |أطيب )?(تحياتي|التحيات|التحية|الشكر)( والتقدير)?|و?(تفضلوا|تقبلوا) .{5,35}|وشكرا"
    r"|此致|敬礼|祝好|顺[祝颂]商祺|谢谢"
)
_CLOSING = re.compile(rf"(?i)(?:{_WORDS})(?: ?[/|] ?(?:{_WORDS}))?[,،，.!！]*(?:(?<=,) (?P<name>.{{1,30}}))?")
_THANKS = re.compile(r"(?i)(thanks|thank you|merci|谢谢)[.!！]*")
# Up to four words, perhaps after a dash and before a post: "- Ann Lee | Sales".
_SIGNED = re.compile(r"[-–—~*| ]*+((?:[^\s|,(]++ ?){1,4}?)(?:$|[|,(]|[-–] )")
# A telephone number, unlike a row of figures or a date, or an address on the internet.
_CONTACT = re.compile(
    r"(?:(?<![\d.,/-])[+(0]|(?i:tel|phone|mob|fax|电话|手机)\w{0,5}\W{1,3})\d[\d ()./-]{6,20}\d\d"
    r"|\b\d{3}([-.]| \d{3} )\d{4}\b|\w@\w|www\.|https?:"
)
_ITEM = re.compile(r"[^\S\n]*+(?:[-*•·§▪]|o(?=\s\s)|\d\d?[.)])[^\S\n]+(?=\S)")
_ROW = re.compile(r"\| .* \|")
_BETWEEN_PIECES = re.compile(rf"(?m)\n(?:(?<= \|\n)|(?={_ROW.pattern}$|{_ITEM.pattern}))")
# A line that no wrap would end so soon, and that goes on with no sentence.
_ENTRY = re.compile(r"[A-ZÀ-ÞА-Я\d].{0,44}(?<![,.?!])")
_GREETING = re.compile(r".{0,28}[,،，：]")
_ABBREVIATED = re.compile(r"(?i)\b(inc|ltd|co|corp|llc|jr|st|ph\.d|[a-z])\.$")
# Words and sums that no name, post or address has.
_SENTENCE_WORD = re.compile(
    r"\b([Pp]lease|[Ww]e|I|you|it|is|are|was|will|not|(?<!of )(?<!for )the) \w"
    r"|[€$£] ?\d|\d ?([€%]|EUR|USD|GBP)"
)
_POINTER = re.compile(
    r"(?i)\b(below|here (is|are)|here's|as follows|following|address|unten|ci-dessous|أدناه)\b"
)
_PHRASE = re.compile(r" [a-z]{5}|: \w")
_POSTSCRIPT = re.compile(r"(?i)p\.? ?p?s\b")
# "Q1 400", unlike a telephone number or most postcodes.
_DATUM = re.compile(r"\D{1,30}\d? \d{1,4}([.,]\d+)*%?")
# Unlike the number in "12 High Street".
_FIGURE = re.compile(r"\b\d+\b(?! [A-Z][a-z])")
_PATCH = re.compile(
    r"(?m)^((?:diff -\S+ \S+ \S+|--- a/\S+)$(?:\n(?!--$)(?:[-+ @\\].*|(?:diff|index|new) .*|$))*+)"
)
_SIGNATURE_LINES = 25
_LONGEST_LINE = 80
_Paragraphs = list[list[str]]


def own_words(lines: list[str], sender: str | None) -> list[Piece]:
    """What is not the message has the level `SIGNATURE`, and what follows that has `AFTERWORD`."""
    return _own_words("\n".join(lines).strip("\n"), sender)


def said(lines: list[str], sender: str | None) -> list[str]:
    return [each.text for each in own_words(lines, sender) if not each.level]


# Each reply in a thread quotes the same messages again.
@lru_cache
def _own_words(text: str, sender: str | None) -> list[Piece]:
    parts = _PATCH.split(text) if "diff -" in text or "--- a/" in text else [text]
    paragraphs = _paragraphs("".join(parts[::2]).split("\n"))
    while len(paragraphs) > 1 and WARNING.match(" ".join(paragraphs[0])):
        paragraphs.pop(0)
    left_out = []
    while len(paragraphs) > 1 and is_footer(" ".join(paragraphs[-1])):
        left_out.append(paragraphs.pop())
    body, after = _cut_at_signature(paragraphs, sender)
    # A greeting is no part of the sentence below it.
    if body and body[0][1:] and _GREETING.fullmatch(body[0][0]) and not _ITEM.match(body[0][0]):
        body[:1] = body[0][:1], body[0][1:]
    pieces = [piece for each in body for piece in _pieces(each)]
    contact = max((i for i, each in enumerate(after) if _CONTACT.search(each[-1])), default=0)
    for index, each in enumerate(after):
        end = next((i for i, line in enumerate(each) if _POSTSCRIPT.match(line)), len(each))
        while end > 1 and each[0] != "--" and _DATUM.fullmatch(each[end - 1]):
            end -= 1
        # In HTML each line is a paragraph, and a motto is one between the post and the address.
        is_motto = 2 < index < contact and len(each) == 1 and len(each[0]) < _LONGEST_LINE and all(left_out)
        is_signed = not index or _is_signed(each[0], sender)
        is_enclosed = not is_signed and _is_enclosure(each, body)
        if is_enclosed or not (
            is_motto or _is_signature(each[:end], not index, index > contact and not is_signed)
        ):
            end = 0 if index else 1 + any(_is_signed(line, sender) for line in each[1:2])
        left_out.append(each[:end])
        level = 0 if _POSTSCRIPT.match("".join(each[end:])) else AFTERWORD
        pieces += _pieces(each[end:], level)
    pieces += (Piece(patch, "code") for patch in parts[1::2])
    return pieces + [Piece("\n".join(each), level=SIGNATURE) for each in left_out if each]


def _paragraphs(lines: list[str]) -> _Paragraphs:
    # Dashes that recur are a rule, unless a list has added its footer below them.
    dashes = (i for i, line in enumerate(lines[:-1]) if line == "--" and lines[i + 1])
    marks = [i for i in dashes if not is_footer(" ".join(lines[i : i + 4]))]
    mark = marks[0] if len(marks) == 1 else -1
    found: _Paragraphs = [[]]
    for index, line in enumerate(lines):
        if not line.strip("-_=*| :") or line.startswith(("-----BEGIN PGP SIGNATURE", "-------------- next")):
            found.append([line] if index == mark or line.strip("-_=*| :") else [])
        elif not ADDED_LINE.fullmatch(without_direction_marks(line)):
            found[-1].append(line)
    return [each for each in found if each]


def _cut_at_signature(paragraphs: _Paragraphs, sender: str | None) -> tuple[_Paragraphs, _Paragraphs]:
    marked = next((p for p, each in enumerate(paragraphs) if each[0] == "--"), 0) or len(paragraphs)
    places = [(p, i) for p in range(marked) for i in range(len(paragraphs[p]))][-_SIGNATURE_LINES - 1 :]
    lines = [paragraphs[p][i].strip() for p, i in places]
    for index, (p, i) in enumerate(places):
        line, below = lines[index], lines[index + 1 :]
        if not index or len(line) > _LONGEST_LINE or lines[index - 1].endswith(":"):
            continue
        if closing := _CLOSING.fullmatch(line):
            name = closing["name"]
            # "Thanks!" may also open what the sender goes on to say.
            is_named = _is_signed if _THANKS.fullmatch(line) or name else _may_be_name
            is_cut = is_named(name or below[0], sender) if name or below else True
        elif line.endswith((",", "،")) and len(line.split()) < 4:
            is_cut = bool(below) and _is_signed(below[0], sender)
        else:
            is_cut = _is_signed(line, sender) and (
                (not i and any(map(_CONTACT.search, paragraphs[p]))) or not any(map(_says_something, below))
            )
        if is_cut:
            return [*paragraphs[:p], paragraphs[p][:i]], [paragraphs[p][i:], *paragraphs[p + 1 :]]
    return paragraphs[:marked], paragraphs[marked:]


def _is_signed(line: str, sender: str | None) -> bool:
    """Whether it is the sender's name, perhaps with a post after it."""
    name = not line.endswith((",", ":")) and _SIGNED.match(line)
    is_named = bool(name and tag_of(name[1]) in tags(sender))
    return is_named and not _says_something(line.lstrip("- ").rstrip("."))


def _may_be_name(line: str, sender: str | None) -> bool:
    is_short = len(line.split()) < 6 and not re.search(r"[\d:]", line) and not _says_something(line)
    return is_short or line[0] == "|" or bool(_CLOSING.fullmatch(line)) or _is_signed(line, sender)


def _is_signature(lines: list[str], is_first: bool, is_below_contact: bool) -> bool:
    """A motto or office hours are part of it, among a name, a post and an address. Figures below are not."""
    if lines[:1] == ["--"] or is_small_print(text := " ".join(lines)):
        return True
    if is_below_contact and _FIGURE.search(text) and not _CONTACT.search(text):
        return False
    if (plain := sum(not _says_something(line) for line in lines)) == len(lines):
        return True
    return plain - is_first >= 2 and 2 * plain >= len(lines) and not any(map(_ITEM.match, lines))


def _is_enclosure(lines: list[str], body: _Paragraphs) -> bool:
    """Minutes, a rota or an address that the message points to, set below its signature."""
    is_plain = not any(map(_CONTACT.search, lines)) and not is_small_print(" ".join(lines))
    phrases = sum(bool(_PHRASE.search(line)) for line in lines)
    is_meant = phrases > max(1, len(lines) / 2) or any(
        _POINTER.search(line) for each in body for line in each
    )
    return len(lines) > 1 and lines[0] != "--" and is_plain and is_meant


def _says_something(line: str) -> bool:
    """Unlike a name, a post, an address or a telephone number."""
    words = line.split()
    is_sentence = line.endswith((".", "?", "!", "؟", "。", "？")) and not _ABBREVIATED.search(line)
    common = sum(word.isalpha() and not word.istitle() for word in words)
    is_wordy = common > 4 or "，" in line or re.search(r"\b[a-z]{4,}:? \d", line)
    is_prose = (is_sentence and (words[1:] or not line.isascii())) or (is_wordy and not _CONTACT.search(line))
    return bool(is_prose or _ITEM.match(line) or _SENTENCE_WORD.search(line))


def _pieces(lines: list[str], level: int = 0) -> Iterator[Piece]:
    are_entries = all(map(_ENTRY.fullmatch, lines))
    for text in lines if are_entries else filter(None, _BETWEEN_PIECES.split("\n".join(lines))):
        if item := _ITEM.match(text):
            number = item[0].strip()[:-1]
            yield Piece((number and f"{number}. ") + text[item.end() :], "item", level)
        else:
            yield Piece(text, "row" if _ROW.fullmatch(text) else "paragraph", level)
