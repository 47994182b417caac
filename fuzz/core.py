"""Coverage-guided fuzzing of the core's entry point, with the promises that every summary keeps."""

import sys
from contextlib import suppress

import atheris

import swarmsum
from swarmsum import Document, InputError

METHODS = ("coverage", "coverage", "coverage", "coverage", "lead", "centroid", "mds-acs", "dpso-eda")
SOLVERS = {"mds-acs": swarmsum.solvers.Acs(iterations=2), "dpso-eda": swarmsum.solvers.DpsoEda(iterations=2)}
LANGUAGES = (None, "en", "en", "ar", "zh", "de", "th", "el")
MEASURES = {
    "words": lambda summary: len(summary.text.split()),
    "chars": lambda summary: len(summary.text),
    "tokens": lambda summary: count_tokens(summary.text),
    "sentences": lambda summary: len(summary.sentences),
}


def count_tokens(text):
    return len(text.encode()) // 4


def check(data):
    """Four bytes choose the settings. The rest is documents, parted by form feeds."""
    (job, amount, flags, language), texts = data[:4].ljust(4), data[4:].decode(errors="replace").split("\f")
    documents = [
        Document(
            text,
            title=text[:20] if flags & 1 else None,
            date=f"2026-01-{n % 9 + 1:02}" if flags & 2 else None,
        )
        for n, text in enumerate(texts)
    ]
    unit, method, limit = list(MEASURES)[job % 4], METHODS[job // 4 % 8], amount + 1
    settings = {unit: limit, "method": method, "solver": SOLVERS.get(method), "cite": bool(flags & 4)}
    settings |= {
        "language": LANGUAGES[language % 8],
        "count_tokens": count_tokens if unit == "tokens" else None,
    }
    if flags & 8 and method == "coverage":
        settings |= {"query": texts[-1][:60], "min_relevance": 0.05 if flags & 16 else None}
    if flags & 32:
        settings["known"] = texts[0][:200]
    with suppress(InputError):
        if job >= 240:
            assert sorted(each for story in swarmsum.stories(documents) for each in story.documents) == [
                *range(len(texts))
            ]
            assert all(
                each.sentence.text in texts[each.sentence.document] for each in swarmsum.points(documents)
            )
        summary = swarmsum.summarize(documents, threads=1, **settings)
        assert not summary.sentences or MEASURES[unit](summary) <= limit
        assert all(
            each.text == texts[each.document][each.start : each.end] != "" for each in summary.sentences
        )
        assert all(each.line in summary.text for each in summary.sentences)
        assert len({(each.document, each.start) for each in summary.sentences}) == len(summary.sentences)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
