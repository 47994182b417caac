"""What always holds, for every method, solver and budget."""

import dataclasses
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import swarmsum
from samples import METHODS, SOLVERS, articles, lines, prose, texts
from swarmsum import Document, InputError
from swarmsum.methods import Coverage, MdsAcs
from swarmsum.solvers import Acs, Bpso, DpsoEda, Exact

NEWS = articles("en")
MEASURES = {
    "words": lambda text: len(text.split()),
    "chars": len,
    "sentences": lambda text: len(text.split("\n")),
}
QUICK = {"acs": Acs(iterations=3), "dpso-eda": DpsoEda(iterations=10), "bpso": Bpso(iterations=5)}


def check(summary, documents, unit, amount):
    for each in summary.sentences:
        assert documents[each.document][each.start : each.end] == each.text
    collapsed = [" ".join(line.split()) for line in lines(summary)]
    assert summary.text == str(summary) == "\n".join(collapsed)
    assert len(set(collapsed)) == len(collapsed)
    assert MEASURES[unit](summary.text) <= amount
    assert np.isfinite(summary.trace).all()
    assert list(summary.trace) == sorted(summary.trace)
    assert summary.objective == pytest.approx(summary.trace[-1], abs=1e-5)
    assert summary.objective == pytest.approx(sum(each.score for each in summary.sentences))


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("method", METHODS)
def test_every_solver_runs_on_every_objective(method, solver, language):
    documents = articles(language)
    if solver == "exact" and method.startswith("dpso"):
        with pytest.raises(InputError, match=f"exact cannot solve {method}"):
            swarmsum.Summarizer(method=method, solver=solver)
        return
    summary = swarmsum.summarize(documents, words=70, method=method, solver=QUICK.get(solver, solver))
    check(summary, documents, "words", 70)
    assert len(summary.text.split()) > 45
    assert summary.language == language
    assert summary.optimal == (solver == "exact")


@given(
    st.lists(texts, max_size=4),
    st.sampled_from(METHODS),
    st.sampled_from([None, "greedy", "local-search", *QUICK.values()]),
    st.sampled_from(sorted(MEASURES)),
    st.integers(1, 120),
    st.integers(0, 2**64 - 1),
)
def test_any_text_keeps_the_promises(documents, method, solver, unit, amount, seed):
    settings = {"method": method, "solver": solver, unit: amount, "seed": seed}
    try:
        summary = swarmsum.summarize(documents, **settings)
    except InputError as error:
        shortest = int(str(error).rsplit(" ", 1)[1])
        assert shortest > amount
        assert swarmsum.summarize(documents, **settings | {unit: shortest}).sentences
        return
    check(summary, documents, unit, amount)
    assert summary == swarmsum.summarize(documents, **settings)
    assert summary.sentences or not any(c.isalpha() and c.isascii() for text in documents for c in text)


@pytest.mark.parametrize("method", METHODS)
def test_budgets(method):
    def size(unit, **budget):
        return MEASURES[unit](swarmsum.summarize(NEWS, method=method, **budget).text)

    total = sum(len(text.split()) for text in NEWS)
    assert 80 < size("words") <= 100
    assert size("sentences", sentences=4) == 4
    assert 300 < size("chars", chars=400) <= 400
    assert 0.2 * total < size("words", ratio=0.25) <= 0.25 * total
    assert size("sentences", ratio=1e-6) == 1


@pytest.mark.parametrize("method", METHODS)
def test_input_that_fits_comes_back_whole(method):
    documents = ["Pier shut\n\nMay 4, 2020\n\nGales hit. He left.", "Gales  hit.", "Boats wait!"]
    whole = "Pier shut\nMay 4, 2020\nGales hit.\nHe left.\nBoats wait!"
    for budget in ({"words": 11}, {"chars": len(whole)}, {"sentences": 5}, {"ratio": 1}, {"words": 10**30}):
        assert swarmsum.summarize(documents, method=method, **budget).text == whole


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("documents", ["", [], ["", " \n"], "... !!! 🙂", "\x00\ufeff", "ـــ ـ"])
def test_input_without_words_gives_an_empty_summary(documents, method):
    summary = swarmsum.summarize(documents, method=method)
    assert (summary.text, summary.sentences, summary.objective) == ("", (), 0)


def test_when_nothing_fits_the_error_gives_the_shortest():
    text = "The northern pier was closed. Boats had to wait outside the harbour."
    with pytest.raises(InputError, match="shortest has 5 words"):
        swarmsum.summarize(text, words=4)
    with pytest.raises(InputError, match="shortest has 29 characters"):
        swarmsum.summarize(text, chars=28)
    assert swarmsum.summarize(text, chars=29).text == "The northern pier was closed."


@pytest.mark.parametrize("method", METHODS)
def test_filters_yield_before_an_error(method):
    assert (
        swarmsum.summarize(f"Pier shut\n\n{' '.join(prose(3))}", words=3, method=method).text == "Pier shut"
    )


def test_documents_in_any_form():
    named = (
        Document(text, name=f"{index}.txt", metadata={"index": index}) for index, text in enumerate(NEWS)
    )
    summary = swarmsum.summarize(named)
    assert summary.text == swarmsum.summarize(np.array(NEWS), words=np.int64(100)).text
    assert all(each.source == f"{each.document}.txt" for each in summary.sentences)
    assert swarmsum.summarize(__file__).text == __file__


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        (b"text", "decode"),
        (Path("a.txt"), "swarmsum.read"),
        (None, "NoneType"),
        (["a", 3.0], "float"),
        ({"a": "b"}, "mapping"),
    ],
)
def test_other_input_is_refused_with_a_remedy(documents, cause):
    with pytest.raises(InputError, match=cause):
        swarmsum.summarize(documents)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"words": 0}, "words"),
        ({"words": 2.5}, "whole number"),
        ({"sentences": True}, "sentences"),
        ({"words": 5, "chars": 9}, "one budget"),
        ({"ratio": 0}, "ratio"),
        ({"ratio": 20}, "ratio"),
        ({"ratio": float("nan")}, "ratio"),
        ({"tokens": 5}, "count_tokens"),
        ({"count_tokens": len}, "count_tokens"),
        ({"method": "textrank"}, "choose coverage"),
        ({"solver": Acs}, "unknown solver"),
        ({"language": "Klingon"}, "ISO 639-1"),
        ({"order": "random"}, "reading or source"),
        ({"stemmer": "lancaster"}, "unknown stemmer"),
        ({"stop_words": "the"}, "pass a list"),
        ({"stop_words": [1]}, "stop_words"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
        ({"effort": 2, "solver": "acs"}, "effort"),
        ({"query": "pier", "method": "lead"}, "lead cannot use a query"),
        ({"query": ["pier"]}, "query"),
        ({"model": "absent.json"}, "absent.json"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, cause):
    with pytest.raises(InputError, match=cause):
        swarmsum.Summarizer(**settings)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (Acs, "q0", 1.5),
        (Acs, "ants", 0),
        (Acs, "beta", 0.01),
        (Acs, "per_cost", "yes"),
        (DpsoEda, "w1", 0.4),
        (DpsoEda, "w2_intercept", 0.1),
        (Bpso, "iterations", 2.5),
        (Exact, "time_limit", float("nan")),
        (MdsAcs, "weighting", "bm25"),
        (Coverage, "word_weight", -1),
    ],
)
def test_bad_parameters_are_refused_by_name(kind, name, value):
    with pytest.raises(InputError, match=name):
        kind(**{name: value})


def test_a_misspelt_setting_is_named():
    with pytest.raises(TypeError, match="'max_words'"):
        swarmsum.summarize(NEWS, max_words=5)


def test_the_seed_decides():
    text = " ".join(prose(150))
    runs = [swarmsum.summarize(text, method="dpso-eda", seed=seed) for seed in (1, 1, 2)]
    assert runs[0] == runs[1]
    assert runs[0].trace != runs[2].trace


def test_results_are_frozen_and_travel():
    summary = swarmsum.summarize(NEWS, method=MdsAcs(alpha=0.4), solver=Acs(q0=0.5), seed=3, sentences=2)
    with pytest.raises(dataclasses.FrozenInstanceError):
        summary.text = ""
    assert pickle.loads(pickle.dumps(summary)) == summary
    stored = json.loads(json.dumps(summary.to_dict()))
    assert stored["sentences"][0]["text"] == summary.sentences[0].text
    assert stored["signature"] == (
        f"swarmsum:{swarmsum.__version__}|method:mds-acs(alpha=0.4)|solver:acs(q0=0.5)|sentences:2"
        "|language:en|stemmer:porter|order:reading|seed:3"
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_collection_and_a_summarizer_agree_with_summarize(method):
    expected = swarmsum.summarize(NEWS, sentences=3, method=method)
    collection = swarmsum.Collection(NEWS, words=40)
    assert len(collection.summarize().text.split()) <= 40
    assert collection.summarize(sentences=3, method=method) == expected
    assert pickle.loads(pickle.dumps(collection)).summarize(sentences=3, method=method) == expected
    assert pickle.loads(pickle.dumps(swarmsum.Summarizer(sentences=3, method=method)))(NEWS) == expected


@pytest.mark.parametrize("method", ["lead", "centroid"])
def test_naming_a_methods_own_solver_changes_nothing_even_after_pickling(method):
    summarizer, expected = (
        swarmsum.Summarizer(method=method, solver="greedy"),
        swarmsum.summarize(NEWS, method=method),
    )
    assert summarizer(NEWS) == expected
    assert pickle.loads(pickle.dumps(summarizer))(NEWS) == expected


def test_lead_takes_first_sentences_in_turn():
    first, second = prose(3, seed=1), prose(3, seed=2)
    documents = [f"A headline\n\n{' '.join(each)}" for each in (first, second)]
    summary = swarmsum.summarize(documents, method="lead", sentences=3, order="source")
    assert lines(summary) == [first[0], first[1], second[0]]
