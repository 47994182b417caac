"""Summaries whose every part is known, for testing how they are shown."""

from swarmsum import Document, Sentence, Summary

# Markup, a formula, escape codes, a lone surrogate and a character beyond U+FFFF.
UNRULY = (
    '=1+1 <script>document.title="run"</script><img src=x.png> "&amp;" **b** [l](u) '
    "\x1b[2J\x1b]0;t\x07\x9b1m \ud800 😀."
)


def summary_of(documents, quoted, language="en", **fields):
    """A summary that quotes each (document index, text) in `quoted`."""
    documents = tuple(each if isinstance(each, Document) else Document(each) for each in documents)
    sentences = []
    for index, text in quoted:
        start = documents[index].text.index(text)
        sentences.append(Sentence(text, index, documents[index].name, start, start + len(text), 0.5))
    fields = {"objective": 3.0, "trace": (1.0, 2.0, 2.0, 3.0), "signature": "seed:0", **fields}
    text = "\n".join(sentence.line for sentence in sentences)
    return Summary(text, tuple(sentences), language, documents=documents, **fields)


def unruly_summary():
    document = Document(f"Before {UNRULY} {UNRULY} After.", UNRULY)
    return summary_of([document], [(0, UNRULY)], key_terms=(UNRULY,), signature=UNRULY)
