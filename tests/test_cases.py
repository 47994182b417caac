"""Inputs of the kinds that broke other summarizers. ROUGE's and the file's are tested with those."""

import math

import pytest

import swarmsum
from samples import METHODS, lines
from shared_data import records


def cases(operation):
    chosen = [case for case in records("cases/text") if case["input"]["op"] == operation]
    return [pytest.param(case["input"], case["expect"], id=case["kind"].split(":")[0]) for case in chosen]


@pytest.mark.parametrize(("given", "expect"), cases("split"))
def test_split(given, expect):
    found = swarmsum.text.sentences(given["text"], given["lang"])
    assert "".join("".join(each.text for each in found).split()) == "".join(given["text"].split())
    if "sentences" in expect:
        assert [each.text for each in found] == expect["sentences"]
    if "spans_codepoints" in expect:
        assert [[each.start, each.end] for each in found] == expect["spans_codepoints"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("given", "expect"), cases("summarize"))
def test_summarize(given, expect, method):
    summary = swarmsum.summarize(given["docs"], language=given["lang"], method=method, **given["budget"])
    assert all(math.isfinite(each.score) for each in summary.sentences)
    assert 0 < len(summary.text.split()) <= expect.get("max_words", math.inf)
    assert len(set(lines(summary))) == len(lines(summary))
    if "n_sentences" in expect:
        assert len(summary.sentences) == expect["n_sentences"]
    if "sentences" in expect:
        assert lines(summary) == expect["sentences"]
    # The printed Heronian objective would rather have three short sentences than the one that recurs.
    if "sentence_occurs_exactly_once" in expect and method != "dpso-eda":
        assert expect["sentence_occurs_exactly_once"] in lines(summary)


@pytest.mark.parametrize(("given", "expect"), cases("stem"))
def test_stem(given, expect):
    roots = {word: swarmsum.text.arabic_root(word) for word in given["words"]}
    assert (roots["عن"], roots["المزارعون"]) == ("عن", "زرع")
    assert [swarmsum.text.arabic_root(word) for word in expect["unchanged"]] == expect["unchanged"]


def test_english_web_text_splits_as_people_split_it():
    gold = records("gold/sentences_ewt_dev")
    exact = sum(
        [each.text for each in swarmsum.text.sentences(g["text"], "en")] == g["sentences"] for g in gold
    )
    assert exact / len(gold) >= 0.83


def named(path):
    return [pytest.param(case, id=case["kind"]) for case in records(path)]


@pytest.mark.parametrize("case", named("cases/splits"))
def test_sentences_split_back(case):
    assert [each.text for each in swarmsum.text.sentences(" ".join(case["sentences"]))] == case["sentences"]


@pytest.mark.parametrize("case", named("cases/summaries"))
def test_summaries(case):
    documents = [swarmsum.Document(**each) if isinstance(each, dict) else each for each in case["documents"]]
    text = swarmsum.summarize(documents, **case["settings"]).text

    def holds(part):
        return part in (text if "\n" in part else " ".join(text.split()))

    assert [part for part in case["has"] if not holds(part)] == [], text
    assert [part for part in case["lacks"] if holds(part)] == [], text
