"""A person's lines as pieces, without the signature and the legal footer."""

import re
from itertools import groupby, pairwise

from ..blocks import Piece

# Model-written: what closes a message, what programs add below it, and the phrases of legal footers.
_CLOSING = re.compile(
    r"(?i)((best|kind|warm(est)?|many|with( best| kind)?) )?(regards|wishes|thanks)"
    r"( again| and regards)?[,.!]?"
    r"|(best|cheers|thank you|(yours )?(sincerely|faithfully|truly)"
    r"|yours|all the best|(bien )?cordialement|bien à vous|saludos|(mit freundlichen|viele|beste) grüßen?"
    r"|(مع )?(خالص |أطيب )?(تحياتي|التحيات|التحية|الشكر))[,،.!]?"
)
_ADDED = re.compile(
    r"(?i)sent from (my [\w ]{1,25}|(mail|outlook) for \w+( \d+)?)\.?|get outlook for \S+|\[(cid|image):.*\]"
)
_LEGAL_OPENING = re.compile(
    r"(?i)\b(this|the information (contained )?in this) (e-?mail|message|communication|transmission)"
    r"|not the intended recipient|diese e-mail|ce (message|courriel)|este (mensaje|correo)"
    r"|هذه الرسالة|هذا البريد"
)
_LEGAL_PHRASE = re.compile(
    r"(?i)confiden[tc]i|privileged|intended (solely|only|recipient|for the)|addressee|in error"
    r"|prohibited|virus|notify the sender"
    r"|liability|vertraulich|irrtümlich|destinata[ir]|سرية|المرسل إليه|عن طريق الخطأ"
)
_LIST_FOOTER = re.compile(
    r"(?i)to unsubscribe\b|you (are receiving|received) this (e-?mail|message) because"
    r"|please consider the environment before"
)
_ITEM = re.compile(r"\s*(?:[-*•] +|(\d{1,2})[.)] +)(?=\S)")
_ABBREVIATED = re.compile(r"(?i)\b(inc|ltd|co|corp|llc|jr|st|ph\.d|[a-z])\.$")
_SENTENCE_WORD = re.compile(r"\b([Pp]lease|[Ww]e|I|you|it|is|are|was|will|not|(?<!of )the) \w")
_SIGNATURE_LINES = 12


def own_words(lines: list[str], sender: str | None) -> list[Piece]:
    lines = [line for line in lines if not _ADDED.fullmatch(line)]
    paragraphs = [list(group) for has_text, group in groupby(lines, bool) if has_text]
    while paragraphs and _is_footer(" ".join(paragraphs[-1]), is_alone=len(paragraphs) == 1):
        paragraphs.pop()
    lines = [line for paragraph in paragraphs for line in (*paragraph, "")]
    written = [index for index, line in enumerate(lines) if line]
    names = {sender, sender.split()[0], sender.split()[-1]} if sender else set()
    for above, index in pairwise(written[-_SIGNATURE_LINES - 1 :]):
        line = lines[index].strip()
        may_close = line == "--" or _CLOSING.fullmatch(line) or line.lstrip("- ") in names
        if may_close and not lines[above].endswith(":"):
            end = next(
                (i for i in range(index + 1, len(lines)) if re.match(r"(?i)p\.?s\b", lines[i])), len(lines)
            )
            below = lines[index + 1 : end]
            # Dashes that recur are a rule.
            is_marked = line == "--" and below[0] and lines.count("--") == 1
            if is_marked or not any(map(_says_something, below)):
                del lines[index:end]
                break
    return _pieces(lines)


def _is_footer(text: str, is_alone: bool) -> bool:
    if not any(map(str.isalnum, text)):
        return True
    if is_alone:
        return False
    is_legal = (
        _LEGAL_OPENING.search(text[:150]) and len({m[0].lower() for m in _LEGAL_PHRASE.finditer(text)}) > 1
    )
    return bool(is_legal or _LIST_FOOTER.match(text))


def _says_something(line: str) -> bool:
    """Unlike a name, a post, an address or a telephone number."""
    words = line.split()
    is_sentence = line.endswith((".", "?", "!", "؟", "。")) and not _ABBREVIATED.search(line)
    return (
        (is_sentence and (len(words) > 1 or not line.isascii()))
        or sum(w.isalpha() and not w.istitle() for w in words) > 4
        or bool(_ITEM.match(line) or _SENTENCE_WORD.search(line))
    )


def _pieces(lines: list[str]) -> list[Piece]:
    groups: list[tuple[Piece, list[str]]] = []
    is_open = False
    for line in lines:
        if not line or not line.strip("-_=*| :"):
            is_open = False
        elif line.startswith("| ") and line.endswith(" |"):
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
            is_open = not (len(groups) == 1 and len(line) < 30 and line.endswith((",", "،")))
    return [piece._replace(text="\n".join(texts)) for piece, texts in groups]
