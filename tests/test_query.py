"""`query=` and `known=`."""

import pytest
from hypothesis import given

import swarmsum
from samples import METHODS, articles, lines, prose, texts

TOWN = [
    "The town of Saltmere lies on a wide bay. Saltmere has a market, a castle and a busy fishing harbour.",
    "The lighthouse at Saltmere was designed by the Brightwater company. It was finished in 1871.",
    "Saltmere holds a herring festival every autumn. The festival fills the market with visitors.",
    "The Brightwater company was founded in Eastwick by two glassmakers. The firm later made lenses.",
    "Trains reach Saltmere twice a day. The station stands behind the castle, a short walk from the market.",
]
NEWS = articles("en")


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("When is the herring festival?", "autumn"),
        ("how often do trains come", "twice a day"),
        ("LIGHTHOUSES", "Brightwater"),
    ],
)
def test_a_query_steers_the_summary(query, answer):
    summary = swarmsum.summarize(TOWN, query=query, words=14)
    assert answer in summary.text
    assert summary.query_matched is True


def test_the_answer_comes_first():
    summary = swarmsum.summarize(TOWN, query="how often do trains come", words=50)
    assert len({each.document for each in summary.sentences}) > 1
    assert summary.sentences[0].text == "Trains reach Saltmere twice a day."


def test_an_answer_from_two_documents():
    summary = swarmsum.summarize(
        TOWN, query="Where was the company that designed the lighthouse founded?", words=24
    )
    assert {each.document for each in summary.sentences} == {1, 3}
    assert "Eastwick" in summary.text


def test_an_arabic_query_matches_other_forms_of_its_words():
    documents = [
        "يقع الميناء في خليج واسع شمال المدينة.",
        "بنيت المنارة سنة 1871 على صخرة عالية.",
        "تصل القطارات مرتين في اليوم.",
    ]
    assert "1871" in swarmsum.summarize(documents, query="متى بُنِيَت منارة؟", sentences=1).text


@pytest.mark.parametrize(
    ("query", "other", "answer"),
    [
        ("État", "Le bureau a déménagé dans un grand bâtiment.", "L'État a augmenté les impôts."),
        ("Que faire en été ?", "Les employés se garent en face du dépôt.", "La piscine ouvre en été."),
        ("Wo ist der Weg?", "Das Büro ist in der Stadt.", "Alle Wege sind wegen Schnee gesperrt."),
        ("Что с водой?", "Офис переехал в большое здание.", "Вода будет отключена до пятницы."),
        ("Who handles IT?", "The office moved to a larger building.", "Laptops are issued by IT."),
        ("Who witnessed the will?", "The office moved to a larger building.", "Her will was read aloud."),
    ],
)
def test_a_query_finds_a_short_noun_that_looks_grammatical(query, other, answer):
    summary = swarmsum.summarize(f"{other} {answer}", query=query, sentences=1)
    assert (summary.text, summary.query_matched) == (answer, True)


def test_a_query_still_avoids_repeats():
    documents = [*TOWN, "Every autumn, Saltmere holds a herring festival."]
    assert swarmsum.summarize(documents, query="herring festival", words=30).text.count("herring") == 1


@pytest.mark.parametrize("query", ["zebra quartz", "what is the zebra?", "WHAT IS THE ZEBRA?", "", "?!"])
def test_a_query_that_matches_nothing_gives_the_general_summary(query):
    general, asked = swarmsum.summarize(NEWS), swarmsum.summarize(NEWS, query=query)
    assert (asked.text, asked.query_matched, general.query_matched) == (general.text, False, None)


def test_one_collection_answers_many_questions():
    collection = swarmsum.Collection(TOWN, words=25)
    for query in ("castle", "trains", None, "castle"):
        assert collection.summarize(query=query) == swarmsum.summarize(TOWN, words=25, query=query)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("words", [60, 10_000])
def test_what_is_known_is_left_out(method, words):
    summary = swarmsum.summarize(NEWS, known=NEWS[:2], method=method, words=words)
    assert summary.sentences
    assert {each.document for each in summary.sentences}.isdisjoint({0, 1})


@pytest.mark.parametrize("method", METHODS)
def test_nothing_new_gives_an_empty_summary(method):
    retitled = "A fresh headline\n\n" + NEWS[0].split("\n\n", 1)[1]
    assert swarmsum.summarize([retitled, *NEWS], known=NEWS, method=method, words=5).text == ""


@pytest.mark.parametrize(
    ("sentence", "is_new"),
    [
        ("A new airport tram line has been approved by the council.", False),
        ("Councillors on Monday gave approval for the airport tram line.", False),
        ("The storm injured 12 people, officials confirmed.", False),
        ("The approved tram line will open in 2031.", False),
        ("The storm injured 45 people.", True),
        ("The council has not approved the tram line to the airport.", True),
        ("Taxi drivers at the airport plan a strike over the tram.", True),
        ("The library reopened with a new roof.", True),
    ],
)
def test_rewordings_are_old_but_changes_are_new(sentence, is_new):
    known = (
        "The council approved a new tram line to the airport on Monday. It will open in 2031. "
        "Officials say 12 people were injured in the storm."
    )
    assert lines(swarmsum.summarize(sentence, known=known, language="en")) == [sentence] * is_new


def test_known_and_query_together():
    summary = swarmsum.summarize(
        TOWN, known="Every autumn Saltmere holds a herring festival.", query="festival", words=8
    )
    assert summary.text == "The festival fills the market with visitors."


def test_long_known_text():
    page = prose(3000)
    assert set(lines(swarmsum.summarize(" ".join(page), known=" ".join(page[:-3]), words=500))) <= set(
        page[-3:]
    )


@given(texts, texts, texts)
def test_any_query_and_any_known_text(text, query, known):
    summary = swarmsum.summarize([text, known], query=query, known=known, sentences=2, language="en")
    assert len(summary.sentences) <= 2
    assert not any(
        c.isalpha() for each in summary.sentences if each.document == 1 for c in each.text if c.isascii()
    )
