"""`Sentence.relevance`, `min_relevance=`, `cite=` and `scorer=`."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import swarmsum
from npm_manual import manual_questions
from samples import METHODS, articles, lines
from swarmsum import Document, InputError

NEWS = articles("en")
TITLED = [Document(text, f"{index}.txt", title=f"Report  {index}") for index, text in enumerate(NEWS)]
QUESTION = "What would the repairs have cost?"


def test_relevance_does_not_depend_on_the_budget():
    short, long = (
        {
            each.text: each.relevance
            for each in swarmsum.summarize(NEWS, query=QUESTION, words=words).sentences
        }
        for words in (40, 10_000)
    )
    assert short.items() <= long.items()
    assert all(0 <= relevance <= 1 for relevance in long.values())
    assert "6 million euros" in max(long, key=long.get)
    assert {each.relevance for each in swarmsum.summarize(NEWS).sentences} == {None}


@pytest.mark.parametrize(
    "budget", [{}, {"words": 30}, {"words": 10_000}, {"tokens": 400, "count_tokens": len}]
)
def test_min_relevance_keeps_only_what_is_relevant(budget):
    summary = swarmsum.summarize(NEWS, query=QUESTION, min_relevance=0.2, **budget)
    assert "6 million euros" in summary.text
    assert all(each.relevance >= 0.2 for each in summary.sentences)
    assert len(summary.text) < len("".join(NEWS)) / 4
    for query in ("Which enzymes digest the lactose in milk?", "zebra", ""):
        assert swarmsum.summarize(NEWS, query=query, min_relevance=0.2, **budget).text == ""


def test_a_short_text_with_no_word_of_the_query_is_not_relevant():
    text = (
        "Our office is in Leeds and has been there since the firm began. Staff answer the phone on weekdays."
    )
    assert swarmsum.summarize(text, query="What is the capital of Peru?", min_relevance=0.05).text == ""


def test_min_relevance_alone_is_the_only_limit():
    assert len(swarmsum.summarize(NEWS, query="the flood", min_relevance=0).text.split()) > 400


@pytest.mark.parametrize("order", [1, -1])
def test_a_title_says_what_a_chunk_is_about(order):
    documents = [
        Document("A ticket for the boat costs nine euros.", title="Lisbon"),
        Document("A ticket for the tram costs four euros.", title="Oslo"),
    ][::order]
    for query in ("Lisbon", "What does a ticket cost in Lisbon?"):
        assert "boat" in swarmsum.summarize(documents, query=query, sentences=1).text


def test_a_settings_name_is_kept_with_its_default():
    kept = [
        is_kept(swarmsum.summarize(chunks, query=query, words=60).text)
        for chunks, query, is_kept in manual_questions()
    ]
    assert sum(kept) >= 0.9 * len(kept) > 100


@given(st.sampled_from(METHODS), st.sampled_from(["words", "chars", "tokens"]), st.integers(40, 900))
def test_citations_head_their_sentences_and_count_in_the_budget(method, unit, amount):
    size = {"words": lambda text: len(text.split()), "chars": len, "tokens": lambda text: len(text) // 3}[
        unit
    ]
    amount += 120 * (unit == "chars")
    counter = {"count_tokens": size} if unit == "tokens" else {}
    summary = swarmsum.summarize(
        TITLED, method=method, solver="greedy", cite=True, **{unit: amount}, **counter
    )
    assert size(summary.text) <= amount
    cited = dict.fromkeys(each.document for each in summary.sentences)
    expected = [
        line
        for number, index in enumerate(cited, 1)
        for line in (
            f"[{number}] Report {index}",
            *(s.line for s in summary.sentences if s.document == index),
        )
    ]
    assert summary.text.split("\n") == expected


def test_a_citation_falls_back_on_the_name_and_then_on_nothing():
    documents = [Document("The pier is shut.", "pier.txt"), "Boats must wait."]
    assert (
        swarmsum.summarize(documents, cite=True).text
        == "[1] pier.txt\nThe pier is shut.\n[2]\nBoats must wait."
    )


@pytest.mark.parametrize("query", [None, "zebra", QUESTION])
@pytest.mark.parametrize(
    "scale", [lambda x: x, lambda x: np.array(x) * 1e6 - 5e6, lambda x: (each / 1e9 for each in x)]
)
def test_a_scorer_decides_what_is_chosen(query, scale):
    asked = []

    def scorer(query, sentences):
        asked.append(query)
        return scale([len(re.findall("[Ff]ish", sentence)) for sentence in sentences])

    summary = swarmsum.summarize(NEWS, scorer=scorer, query=query, sentences=1)
    assert "fish" in summary.text.lower()
    assert asked == [query]
    assert "|scorer:" in summary.signature


def test_a_scorers_probabilities_are_the_relevance():
    def scorer(_, sentences):
        return [0.9 if "fish" in each else 0.1 for each in sentences]

    summary = swarmsum.summarize(NEWS, scorer=scorer, query="trawlers", min_relevance=0.5)
    assert {("fish" in each.text, round(each.relevance, 3)) for each in summary.sentences} == {(True, 0.9)}


def test_repeats_are_kept_out_under_a_scorer_too():
    documents = [
        "The council approved a new tram line.",
        "A new tram line was approved by the council.",
        *NEWS,
    ]
    summary = swarmsum.summarize(documents, scorer=lambda _, all: ["tram" in each for each in all], words=40)
    assert sum("tram" in line for line in lines(summary)) == 1


@pytest.mark.parametrize(
    ("scorer", "cause"),
    [
        (lambda _, sentences: [1.0], "one score for each"),
        (lambda _, sentences: 1.0, "not float"),
        (lambda _, sentences: [float("nan")] * len(sentences), "finite numbers, not nan"),
        (lambda _, sentences: np.ones((len(sentences), 2)), "finite numbers"),
        (lambda _, sentences: sentences, "finite numbers"),
    ],
)
def test_a_bad_scorer_gets_a_clear_error(scorer, cause):
    with pytest.raises(InputError, match=cause):
        swarmsum.summarize(NEWS, scorer=scorer)


def test_a_scorers_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        swarmsum.summarize(NEWS, scorer=lambda *_: 1 / 0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"min_relevance": 0.1}, "needs a query"),
        ({"min_relevance": 2, "query": "pier"}, "from 0 to 1"),
        ({"scorer": "bm25"}, "a function"),
        ({"scorer": len, "method": "lead"}, "lead cannot use a scorer"),
        ({"cite": "yes"}, "True or False"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(InputError, match=cause):
        swarmsum.summarize(NEWS, **settings)
