"""A person's lines as pieces, with the signature and the footers set apart."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..blocks import Piece
from ..replies import AFTERWORD, SIGNATURE
from .footers import is_added, is_footer, is_small_print, is_warning
from .names import tag_of, tags
from .quotes import without_direction_marks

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
_SIGNED = re.compile(r"[-–—~*| ]*+((?:[^\s|,(]++ ?){1,4}?)(?:$|[|,(]|[-–] )")
_CONTACT = re.compile(r"\d[\d ()./-]{7,20}\d\d|\w@\w|www\.|https?:")
_ITEM = re.compile(r"\s*(?:(?:[-*•·§▪]|o(?=\s\s))\s+|(\d{1,2})[.)] +)(?=\S)")
_ABBREVIATED = re.compile(r"(?i)\b(inc|ltd|co|corp|llc|jr|st|ph\.d|[a-z])\.$")
_SENTENCE_WORD = re.compile(
    r"\b([Pp]lease|[Ww]e|I|you|it|is|are|was|will|not|(?<!of )(?<!for )the) \w"
    r"|[€$£] ?\d|\d ?([€%]|EUR|USD|GBP)"
)
_POSTSCRIPT = re.compile(r"(?i)p\.? ?p?s\b")
_PATCH = re.compile(
    r"(?m)^(?:diff -\S+ \S+ \S+|--- a/\S+)$(?:\n(?!--$)(?:[-+ @\\].*|(?:diff|index|new) .*|$))*+"
)
_SIGNATURE_LINES = 25
_LONGEST_MOTTO = 80


def own_words(lines: list[str], sender: str | None) -> list[Piece]:
    """What is not the message has the level `SIGNATURE`, and what follows that has `AFTERWORD`."""
    return _own_words("\n".join(lines).strip("\n"), sender)


# Each reply in a thread quotes the same messages again.
@lru_cache
def _own_words(text: str, sender: str | None) -> list[Piece]:
    patches = _PATCH.findall(text) if "diff -" in text or "--- a/" in text else []
    paragraphs = _paragraphs((_PATCH.sub("", text) if patches else text).split("\n"))
    while len(paragraphs) > 1 and is_warning(" ".join(paragraphs[0])):
        paragraphs.pop(0)
    left_out = []
    while len(paragraphs) > 1 and is_footer(" ".join(paragraphs[-1])):
        left_out.append(paragraphs.pop())
    body, after = _cut_at_signature(paragraphs, sender)
    pieces = [piece for index, each in enumerate(body) for piece in _pieces(each, is_first=not index)]
    contact = max((i for i, each in enumerate(after) if _CONTACT.search(each[-1])), default=0)
    for index, each in enumerate(after):
        end = next((i for i, line in enumerate(each) if _POSTSCRIPT.match(line)), len(each))
        # In HTML each line is a paragraph, and a motto is one between the post and the address.
        is_motto = 2 < index < contact and len(each) == 1 and len(each[0]) < _LONGEST_MOTTO and all(left_out)
        if not is_motto and not _is_signature(each[:end], is_first=not index):
            end = 0 if index else 1 + any(_is_signed(line, sender) for line in each[1:2])
        left_out.append(each[:end])
        level = 0 if _POSTSCRIPT.match("".join(each[end:])) else AFTERWORD
        pieces += (piece._replace(level=level) for piece in _pieces(each[end:], is_first=False))
    pieces += (Piece(patch, "code") for patch in patches)
    return pieces + [Piece("\n".join(each), level=SIGNATURE) for each in left_out if each]


def _paragraphs(lines: list[str]) -> list[list[str]]:
    # Dashes that recur are a rule, unless a list has added its footer below them.
    dashes = (i for i, line in enumerate(lines[:-1]) if line == "--" and lines[i + 1])
    marks = [i for i in dashes if not is_footer(" ".join(lines[i : i + 4]))]
    mark = marks[0] if len(marks) == 1 else -1
    found: list[list[str]] = [[]]
    for index, line in enumerate(lines):
        if not line.strip("-_=*| :") or line.startswith(("-----BEGIN PGP SIGNATURE", "-------------- next")):
            found.append([line] if index == mark or line.strip("-_=*| :") else [])
        elif not is_added(without_direction_marks(line)):
            found[-1].append(line)
    return [each for each in found if each]


def _cut_at_signature(
    paragraphs: list[list[str]], sender: str | None
) -> tuple[list[list[str]], list[list[str]]]:
    marked = next((p for p, each in enumerate(paragraphs) if each[0] == "--"), 0) or len(paragraphs)
    places = [(p, i) for p in range(marked) for i in range(len(paragraphs[p]))][-_SIGNATURE_LINES - 1 :]
    lines = [paragraphs[p][i].strip() for p, i in places]
    for index, (p, i) in enumerate(places):
        line, below = lines[index], lines[index + 1 :]
        if not index or len(line) > 80 or lines[index - 1].endswith(":"):
            continue
        if closing := _CLOSING.fullmatch(line):
            name = closing["name"]
            # "Thanks!" may also open what the sender goes on to say.
            is_named = _is_signed if _THANKS.fullmatch(line) or name else _may_be_name
            is_cut = is_named(name or below[0], sender) if name or below else True
        elif line.endswith((",", "،")) and len(line.split()) < 4:
            is_cut = bool(below) and _is_signed(below[0], sender)
        elif _is_signed(line, sender):
            is_block = not i and any(map(_CONTACT.search, paragraphs[p]))
            is_cut = is_block or not any(map(_says_something, below))
        else:
            continue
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


def _is_signature(lines: list[str], is_first: bool) -> bool:
    """A motto or office hours are part of it, among a name, a post and an address."""
    plain = sum(not _says_something(line) for line in lines)
    if lines[:1] == ["--"] or plain == len(lines) or is_small_print(" ".join(lines)):
        return True
    return plain - is_first >= 2 and 2 * plain >= len(lines) and not any(map(_ITEM.match, lines))


def _says_something(line: str) -> bool:
    """Unlike a name, a post, an address or a telephone number."""
    words = line.split()
    is_sentence = line.endswith((".", "?", "!", "؟", "。", "？")) and not _ABBREVIATED.search(line)
    common = sum(word.isalpha() and not word.istitle() for word in words)
    is_wordy = common > 4 or "，" in line or re.search(r"\b[a-z]{4,}:? \d", line)
    return (
        (is_sentence and (len(words) > 1 or not line.isascii()))
        or bool(is_wordy and not _CONTACT.search(line))
        or bool(_ITEM.match(line) or _SENTENCE_WORD.search(line))
    )


def _pieces(lines: list[str], is_first: bool) -> Iterator[Piece]:
    groups: list[tuple[Piece, list[str]]] = []
    is_open = False
    for line in lines:
        if line.startswith("| ") and line.endswith(" |"):
            groups.append((Piece("", "row"), [line]))
            is_open = False
        elif item := _ITEM.match(line):
            groups.append((Piece("", "item"), [(f"{item[1]}. " if item[1] else "") + line[item.end() :]]))
            is_open = True
        elif is_open:
            groups[-1][1].append(line)
        else:
            groups.append((Piece(""), [line]))
            # A greeting is no part of the sentence below it.
            is_open = not (
                is_first and len(groups) == 1 and len(line) < 30 and line.endswith(tuple(",،，："))
            )
    return (Piece("\n".join(texts), piece.kind) for piece, texts in groups)
