"""How many sentences that are read from a PDF stand in the text that it was printed from.

Usage: pdf_truth.py FOLDER [--tuning] [--show]. The PDFs are kept in the folder. The rules were written with
the tuning texts in view, and the published figures are on the others.
"""

import re
import sys
import unicodedata
import warnings
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import islice, product
from pathlib import Path

from printers import Article, printers
from shared_data import records
from swarmsum import InputError, read
from swarmsum.text import sentences

CORPORA = [
    *(("en", "multiling2011_en"), ("en", "wikilead_en"), ("en", "cochrane"), ("de", "wikilead_de")),
    *(("fr", "orangesum"), ("el", "multiling2011_el"), ("ar", "wikilead_ar"), ("ko", "wikilead_ko")),
    ("zh", "cmrc2018"),
]
# Typesetters choose their own quotation marks, hyphens and spaces.
_ALIKE = str.maketrans("‘’`“”„\u2010\u2011", "'''\"\"\"--", "\u200b\u200e\u200f\xad")
_UNSETTABLE = re.compile(r"[^ -ÿŒœ‘’“”„–—…€]|--|''|``|<<|>>|,,|[?!]`")


def article(language, corpus, is_tuning, size):
    """About `size` characters of whole paragraphs, from one end of the corpus."""
    topics = records(f"corpora/{corpus}")[size % 3 :: 3]
    documents = [text for topic in topics for text in topic["documents"]][:: 1 if is_tuning else -1]
    lines = dict.fromkeys(" ".join(line.split()) for text in documents for line in text.splitlines())
    prose = (
        line
        for line in lines
        if 80 < len(line) < 2500
        and line[-1] in ".。"
        and not line[0].islower()
        and all(unicodedata.category(each) != "Cc" for each in line)
        and not (language in ("en", "de", "fr") and _UNSETTABLE.search(line))
    )
    sections = []
    while size > 0 and len(body := list(islice(prose, 5))) == 5:
        title = body[0][:6] if language == "zh" else " ".join(re.findall(r"[^\W\d]+", body[0])[:3])
        sections.append((title, [(body[1], sentences(body[4])[0].text), (body[2], ""), (body[3], "")]))
        size -= sum(map(len, body[1:4]))
    return Article(language, sections)


def plain(text):
    return " ".join(unicodedata.normalize("NFC", text).translate(_ALIKE).replace("…", "...").split())


def compared(written, path):
    """The sentences of prose that were read, those of them that were never written, and all that was."""
    whole = " ¶ ".join(plain(e) for title, body in written.sections for pair in body for e in (title, *pair))
    [document] = read(path)
    prose = (document.text[b.start : b.end] for b in document.blocks if b.kind not in ("note", "heading"))
    found = [plain(each.text) for text in prose for each in sentences(text)]
    return found, [each for each in found if each not in whole], whole


def difference(sentence, whole):
    start, at, _ = SequenceMatcher(None, sentence, whole, autojunk=False).find_longest_match()
    near = whole[max(at - start - 30, 0) : at - start + len(sentence) + 30]
    steps = SequenceMatcher(None, near, sentence, autojunk=False).get_opcodes()
    return " | ".join(
        f"{sentence[:c][-8:]}⟦{near[a:b][:30]}⇒{sentence[c:d][:30]}⟧{sentence[d:][:8]}"
        for step, a, b, c, d in steps
        if step != "equal" and (c < d or 0 < c < len(sentence))
    )


def main(folder, *options):
    warnings.simplefilter("ignore")
    is_tuning, totals = "--tuning" in options, defaultdict(Counter)
    Path(folder).mkdir(exist_ok=True)
    for (language, corpus), (columns, size) in product(CORPORA, [(1, 12_000), (2, 12_001), (2, 2_000)]):
        written = article(language, corpus, is_tuning, size // (3 if language in ("zh", "ko") else 1))
        for name, printer in printers(language).items():
            path = Path(folder, f"{corpus}-{is_tuning:d}-{size}-{name}.pdf").resolve()
            if not path.exists():
                printer(written, columns, path)
            try:
                found, false, whole = compared(written, path)
            except InputError:
                found, false, whole = [], [], ""
            for key in (name, language, "all"):
                totals[key].update(files=1, refused=not found, read=len(found), false=len(false))
            for each in false if "--show" in options else ():
                print(path.stem, difference(each, whole))
    print("| | Files | Refused | Sentences | Altered |\n|---|---|---|---|---|")
    for key, total in sorted(totals.items()):
        print(f"| {key} | {' | '.join(f'{count:,}' for count in total.values())} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
