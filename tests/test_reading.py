"""The default's summaries read well."""

import random

import pytest

import swarmsum
from samples import METHODS, articles, lines, prose
from shared_data import ROOT
from swarmsum.methods import Coverage

BODY = [
    "The harbour authority closed the northern pier on Monday after a storm tore away its railings.",
    "Engineers expect repairs to the landing stage to last until the end of spring.",
    "Ferries will leave from the fish quay, where a temporary ticket office has opened.",
    "Shopkeepers along the promenade fear that fewer visitors will come for the holidays.",
]


def nearly_all(documents, **settings):
    """A summary with room for every sentence but one word."""
    words = swarmsum.summarize(documents, ratio=1).text.split()
    return swarmsum.summarize(documents, words=len(words) - 1, **settings)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("place", "furniture"),
    [
        (0, "Storm closes the northern pier as the harbour authority plans repairs"),
        (0, "Storm Closes Northern Pier As Harbour Plans Repairs."),
        (0, "Who will pay for the northern pier?"),
        (0, "Storm closes the northern pier.\n\nMonday, May 4, 2020"),
        (0, "أغلق الرصيف الشمالي بسبب العاصفة.\n\nالاثنين 4 مايو 2020"),
        (0, "Pier shut\n\nBy Staff Reporter\n\nUpdated 4 May 2020, 10:15"),
        (0, "Pier shut\n\nThe northern pier at Saltmere Harbour after the storm."),
        (2, "Waves break over the northern pier of the harbour.\n\nImage: Harbour Authority."),
        (2, "What happens to the ferries"),
        (4, "Staff writers contributed to this report."),
        (4, "(Reporting by the harbour desk; editing by the night desk)"),
        (4, "Copyright 2020 Harbour News. All rights reserved."),
        (4, "Read more at https://news.example/pier."),
    ],
)
def test_furniture_is_kept_out(method, place, furniture):
    text = "\n\n".join([*BODY[:place], furniture, *BODY[place:]])
    assert lines(nearly_all(text, method=method)) == BODY


def test_prose_with_the_words_of_a_credit_is_prose():
    text = "\n\n".join(
        ["A report is published by a human rights group on the treatment of dock workers.", *BODY]
    )
    assert swarmsum.summarize(text, method="lead", sentences=1).text.startswith("A report")


@pytest.mark.parametrize("joint", [None, "\n", "\n\n"])
def test_reviews_without_full_stops_are_not_headlines(joint):
    reviews = [
        "The battery lasts all week on one charge",
        "Battery life is great and charging is quick",
        "Really good battery for such a small phone",
        "My parcel came late in a dented box",
    ]
    assert "attery" in swarmsum.summarize(joint.join(reviews) if joint else reviews, sentences=1).text
    assert len(nearly_all(joint.join(reviews) if joint else reviews).sentences) == 3


@pytest.mark.parametrize(
    "leaning",
    [
        "He said the northern pier and the harbour ferries would suffer from the storm.",
        "However, they doubt that the harbour authority can repair the northern pier.",
        "Two other men saw the storm tear the railings from the northern pier.",
        "According to the harbour authority, it was the worst storm to hit the pier.",
        '"The storm has wrecked the northern pier and the harbour railings for good, I fear," she said.',
    ],
)
def test_a_sentence_that_leans_comes_only_after_its_support(leaning):
    support = "An elderly pilot watched from a window."
    documents = [" ".join(BODY[1:]), f"{support} {leaning}"]
    together = 0
    for words in range(15, 60, 3):
        chosen = lines(swarmsum.summarize(documents, words=words))
        if leaning in chosen:
            assert chosen[chosen.index(leaning) - 1] == support != chosen[-1]
            together += 1
    assert together


@pytest.mark.parametrize(
    "pair",
    [
        (
            "A federal judge on Friday issued an order that blocks the state's mining law, which lets firms "
            "drill under rivers without a public hearing.",
            "Calling it careless, a federal judge ordered the governor to suspend a mining law that "
            "campaigners have fought since spring.",
        ),
        (
            "The council approved a new tram line to the airport.",
            "A new airport tram line has been approved by the council.",
        ),
        (
            "Retail sales fell 16.4 percent in April, the ministry said.",
            "Shoppers stayed home in April, and sales sank by 16.4%.",
        ),
    ],
)
def test_one_fact_is_not_told_twice(pair):
    chosen = lines(nearly_all([*pair, *BODY]))
    assert len(set(chosen) & set(pair)) == 1
    assert set(chosen) >= set(BODY)


def test_text_from_one_template_still_fills_the_budget():
    tickets = [
        f"Ticket {number} reports that the office printer jams in room {number + 500}."
        for number in range(60)
    ]
    assert len(swarmsum.summarize(tickets, sentences=5).sentences) == 5
    assert len(swarmsum.summarize(tickets, words=60).text.split()) > 45


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize(
    "edit",
    [lambda text, _: text, lambda text, copy: text.replace(".", f" v{copy}.")],
    ids=["exact", "edited"],
)
def test_copies_do_not_drown_the_rest(language, edit):
    documents = articles(language)
    flooded = swarmsum.summarize(documents + [edit(documents[-1], copy) for copy in range(10)])
    assert lines(flooded) == lines(swarmsum.summarize(documents))


@pytest.mark.parametrize("seed", range(4))
def test_shuffling_the_documents_keeps_the_choice(seed):
    documents = [" ".join(prose(60, seed)[start::6]) for start in range(6)]
    shuffled = random.Random(seed).sample(documents, len(documents))
    assert set(lines(swarmsum.summarize(shuffled, language="und"))) == set(
        lines(swarmsum.summarize(documents, language="und"))
    )


@pytest.mark.parametrize("words", [60, 120, 200])
def test_order(words):
    documents = articles("en")[::-1]
    reading, source = (
        swarmsum.summarize(documents, words=words, order=order).sentences for order in ("reading", "source")
    )
    places = [(each.document, each.start) for each in reading]
    assert sorted(places) == [(each.document, each.start) for each in source]
    assert sorted(places, key=lambda place: place[0]) == sorted(places)
    assert (
        reading[0].text == swarmsum.summarize(documents[reading[0].document], method="lead", sentences=1).text
    )


@pytest.mark.parametrize(
    "dates", [("May 4, 2020", "April 30, 2020", "2 January 2021"), ("2020-05-04", "2020-04-30", "2021-01-02")]
)
def test_dated_documents_are_read_in_order(dates):
    documents = [f"News\n\n{date}\n\n{sentence}" for date, sentence in zip(dates, BODY, strict=False)]
    assert [each.document for each in swarmsum.summarize(documents, sentences=3).sentences] == [1, 0, 2]


@pytest.mark.parametrize("words", [40, 60, 80, 100, 150, 250])
def test_a_developing_story_opens_with_its_event(words):
    documents = swarmsum.read(ROOT / "examples/en")
    opener = swarmsum.summarize(documents[::-1], words=words).sentences[0]
    assert "March 12" in documents[::-1][opener.document].text
    assert "storm surge" in opener.text


def test_key_terms_are_the_summarys_own_words():
    summary = swarmsum.summarize(
        [" ".join(BODY), "The northern pier is shut.", "Gales battered the old pier all night."], words=30
    )
    assert "pier" in summary.key_terms[:2]
    assert all(term in summary.text and term.lower() != "the" for term in summary.key_terms)


def test_effort_and_the_exact_solver_only_improve_the_value():
    collection = swarmsum.Collection(" ".join(prose(70)), words=120)
    plain, longer, exact = (
        collection.summarize(**each) for each in ({}, {"effort": 20}, {"solver": "exact"})
    )
    assert len(longer.trace) == 20 * len(plain.trace)
    assert 0.97 * exact.objective < plain.objective <= longer.objective + 1e-9 <= exact.objective + 1e-6


def test_the_exact_solver_says_when_time_ran_out():
    summary = swarmsum.summarize(" ".join(prose(300)), words=250, solver=swarmsum.solvers.Exact(time_limit=0))
    assert len(summary.text.split()) > 200
    assert not summary.optimal


def test_the_reading_rules_can_be_turned_off():
    documents = [
        "The council approved a new tram line.",
        "A new tram line was approved by the council.",
        "No.",
    ]
    assert len(swarmsum.summarize(documents, words=16, method=Coverage(max_overlap=1)).sentences) == 2
