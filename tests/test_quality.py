"""A floor under the shipped model's scores, so that no change lowers them unnoticed.

The model was fitted to these topics. The figures for text that it has not seen are in docs/quality.md.
"""

from statistics import fmean

import pytest

import swarmsum
from corpora import CONVERSATIONS
from labelled import labelled_topics
from shared_data import records

TOPICS = 60


def summary_of(topic, **settings):
    settings |= {name: topic.get(name) for name in ("words", "language", "query")}
    return swarmsum.summarize(topic["documents"], **settings).text


@pytest.mark.parametrize(
    ("corpus", "method", "floor"),
    [
        ("multiling2011_en", "coverage", 21.0),
        ("multiling2011_ar", "coverage", 26.0),
        ("neus", "coverage", 16.5),
        ("opinosis", "coverage", 8.5),
        ("mediqa", "coverage", 41.0),
        ("multiling2011_en", "mds-acs", 17.0),
        ("multiling2011_en", "dpso-eda-mean", 15.0),
    ],
)
def test_rouge_2(corpus, method, floor):
    scores = (
        swarmsum.rouge(summary_of(topic, method=method), topic["references"], metrics=["rouge-2"])
        for topic in records(f"corpora/{corpus}")[:TOPICS]
    )
    assert 100 * fmean(each["rouge-2"].f for each in scores) >= floor


@pytest.mark.parametrize(("corpus", "floor"), [("xquad_en", 0.92), ("xquad_ar", 0.88)])
def test_answers_are_kept(corpus, floor):
    topics = records(f"corpora/{corpus}")
    assert fmean(any(answer in summary_of(each) for answer in each["answers"]) for each in topics) >= floor


def test_exact_is_never_beaten_by_local_search():
    for topic in records("corpora/neus")[:40]:
        collection = swarmsum.Collection(topic["documents"], sentences=4)
        exact = collection.summarize(solver="exact")
        assert exact.optimal
        assert exact.objective >= collection.summarize(effort=20).objective - 1e-4


def faulty_share(are_conversations, **settings):
    def is_faulty(topic):
        summary = swarmsum.summarize(topic.documents, words=60, language=topic.language, **settings)
        return bool(topic.faults([(each.document, each.start, each.end) for each in summary.sentences]))

    gold = (each for each in labelled_topics() if each.is_gold)
    return fmean(is_faulty(each) for each in gold if (each.corpus in CONVERSATIONS) == are_conversations)


def test_few_summaries_are_faulty():
    assert faulty_share(are_conversations=False) <= 0.25
    assert faulty_share(are_conversations=True) < faulty_share(are_conversations=True, method="lead")
