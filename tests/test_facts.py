"""Sentences that differ in what they claim are different facts, and those that agree support each other."""

import re

import pytest

import swarmsum
from samples import lines, prose
from swarmsum import Document

OTHER = (
    "The shop opens at nine in the morning and closes at six in the evening. Parking is available behind the "
    "building for all customers. The cafe on the top floor serves lunch daily."
)
DIFFERENT = [
    ("The burns clinic had a margin of 4% last year.", "The burns clinic had a margin of -4% last year."),
    ("The clinic charges $50 to dress burns.", "The clinic charges €50 to dress burns."),
    (
        "The clinic treated 41 patients for burns last week.",
        "The clinic treated 57 patients for burns last week.",
    ),
    (
        "The clinic treated four patients for burns last week.",
        "The clinic treated nine patients for burns last week.",
    ),
    ("The clinic spent 2 million euros on burns.", "The clinic spent 2 billion euros on burns."),
    ("The clinic will reopen its burns ward on Monday.", "The clinic will reopen its burns ward on Friday."),
    ("The clinic will reopen its burns ward in March.", "The clinic will reopen its burns ward in June."),
    ("The clinic opened its burns ward in 2022.", "The clinic opened its burns ward in 2023."),
    ("The clinic in Oslo has closed its burns ward.", "The clinic in Bergen has closed its burns ward."),
    ("The clinic is treating patients with burns.", "The clinic is not treating patients with burns."),
    ("The clinic can take patients with burns.", "The clinic can't take patients with burns."),
    ("Visits to the burns clinic rose over the winter.", "Over the winter, visits to the burns clinic fell."),
    (
        "The burns ward of the clinic was found to be safe.",
        "The burns ward of the clinic was found to be unsafe.",
    ),
    ("The clinic voted for a new burns ward.", "The clinic voted against a new burns ward."),
    ("The burns clinic opens its doors at 9 am daily.", "The burns clinic opens its doors at 9 pm daily."),
    ("The clinic must report all cases of burns.", "The clinic may report all cases of burns."),
    ("The clinic treats burns in Ward A this month.", "The clinic treats burns in Ward B this month."),
    (
        "The clinic flies burns cases from Oslo to Bergen.",
        "The clinic flies burns cases from Bergen to Oslo.",
    ),
    ("The clinic dresses burns before surgery.", "The clinic dresses burns after surgery."),
    (
        "The clinic treats serious burns with silver dressings.",
        "The clinic treats serious burns with honey dressings.",
    ),
    ("The clinic sued the insurer over the burns ward.", "The insurer sued the clinic over the burns ward."),
    (
        "عالجت العيادة ثلاثة مرضى من الحروق في الأسبوع الماضي.",
        "عالجت العيادة تسعة مرضى من الحروق في الأسبوع الماضي.",
    ),
    (
        "Die Zahl der Patienten in der Klinik ist gestiegen.",
        "Die Zahl der Patienten in der Klinik ist gesunken.",
    ),
]


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_a_different_fact_is_news(old, new):
    assert swarmsum.summarize(new, known=old).text == new
    assert swarmsum.summarize(new, known=[old, new]).text == ""


@pytest.mark.parametrize(("one", "other"), DIFFERENT[:-2])
def test_an_answer_keeps_both_facts(one, other):
    words = len(f"{one} {other}".split())
    summary = swarmsum.summarize([one, other, OTHER], query="the clinic and burns", words=words)
    assert set(lines(summary)) == {one, other}
    assert [each.support for each in summary.sentences] == [(each.document,) for each in summary.sentences]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "The clinic treated 9 patients for burns last week.",
            "Last week the clinic treated nine patients for burns.",
        ),
        ("The clinic said that its burns ward is full.", "The clinic announced that its burns ward is full."),
        (
            "Visits to the burns clinic rose over the winter.",
            "Visits to the burns clinic increased over the winter.",
        ),
        (
            "The U.S. will sign the trade agreement in Geneva.",
            "The US will sign the trade agreement in Geneva.",
        ),
        ("The United Nations warned of cholera in the region.", "The UN warned of cholera in the region."),
        (
            "The minister did not attend the cabinet meeting.",
            "The minister failed to attend the cabinet meeting.",
        ),
        (
            "President Maria Lopez opened the new bridge on Monday.",
            "Ms Lopez opened the new bridge on Monday.",
        ),
        (
            "Shares in the bank declined to 40 pence on Monday.",
            "Shares in the bank fell to 40 pence on Monday.",
        ),
        (
            "عثر فريق الخبراء على حطام عشرة صواريخ في الصحراء.",
            "عثر فريق الخبراء على حطام 10 صواريخ في الصحراء.",
        ),
    ],
)
def test_the_same_fact_in_other_words_is_not(old, new):
    assert swarmsum.summarize(new, known=old).text == ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "The county paid the builders for the new roof.",
            "The county did not pay the builders for the new roof.",
        ),
        (
            "Divers found the anchor near the pier, the port said.",
            "The port said that divers did not find the anchor.",
        ),
        (
            "The mayor signed the housing order on Monday.",
            "The mayor refused to sign the housing order on Monday.",
        ),
        (
            "Le maire a signé le contrat avec la société.",
            "Le maire a refusé de signer le contrat avec la société.",
        ),
        ("وقعت الحكومة الاتفاق مع صندوق النقد الدولي.", "لم توقع الحكومة الاتفاق مع صندوق النقد الدولي."),
        (
            "The EU imposed sanctions on the shipping company.",
            "The US imposed sanctions on the shipping company.",
        ),
        (
            "Maria Lopez was made head of the bank on Monday.",
            "Elena Ortiz was made head of the bank on Monday.",
        ),
        (
            "Prime Minister Anna Berg will open the trade fair.",
            "Prime Minister Karl Holm will open the trade fair.",
        ),
        (
            "عين مجلس الإدارة خالد منصور رئيسا تنفيذيا للشركة.",
            "عين مجلس الإدارة يوسف حداد رئيسا تنفيذيا للشركة.",
        ),
        (
            "All of the passengers were rescued from the ferry.",
            "Some of the passengers were rescued from the ferry.",
        ),
        (
            "Applicants need a passport and a birth certificate.",
            "Applicants need a passport or a birth certificate.",
        ),
        (
            "Das Zimmer wird im Sommer mit Frühstück angeboten.",
            "Im Sommer wird das Zimmer ohne Frühstück angeboten.",
        ),
        (
            "El menú del día se sirve con bebida en todos los locales.",
            "El menú del día se sirve sin bebida en todos los locales.",
        ),
        (
            "Rummet hyrs ut med frukost under hela sommaren.",
            "Rummet hyrs ut utan frukost under hela sommaren.",
        ),
        ("The rate is 5% for all savings accounts.", "The rate is up to 5% for all savings accounts."),
        ("The offer is valid until 5 March for members.", "The offer is valid from 5 March for members."),
        (
            "The drug reduced the risk of stroke in older patients.",
            "In older patients, the drug reduced the risk of dementia.",
        ),
    ],
)
def test_a_denial_a_name_or_a_small_word_makes_another_fact(one, other):
    assert swarmsum.summarize(one, known=other).text == one
    assert swarmsum.summarize(other, known=one).text == other
    assert [each.support for each in swarmsum.summarize([one, other]).sentences] == [(0,), (1,)]


@pytest.mark.parametrize(
    "edited",
    [
        "Deliver the goods within 30 {business }days of the order.",
        "The tenant pays for repairs to the roof{ unless the landlord caused the damage}.",
        "The minister {allegedly }took bribes from the contractor.",
        "The repairs will cost {at least }4 million pounds.",
        "The warranty {only }covers damage to the screen.",
        "The {vice }president of the bank was arrested on Monday.",
        "Sales rose {by|to} 5 percent in the quarter.",
        "The rate rose by 5 {percent|percentage points} in the quarter.",
        "{We|You} will pay the full cost of the repairs.",
        "The agency rates the bonds of the company AA{+|-}.",
        "The ferry will resume {this|next} week after repairs.",
        "The invoice was sent {to|by} the customer.",
        "The manager {approved|should approve} the refund for the order.",
        "The plan costs $20{+} for new members.",
        "The download speed is 100 {MB|Mb} per second on this plan.",
        "Sales in the region were {↑|↓} 4% in May.",
        "The patient {is|was} allergic to penicillin.",
        "{Has the deal with the union been signed?|The deal with the union has been signed.}",
    ],
)
def test_a_known_sentence_with_one_edit_is_news(edited):
    before, change, after = re.split("[{}]", edited)
    old, new = (before + each + after for each in change.rpartition("|")[::2])
    assert swarmsum.summarize(new, known=old).text == new


def test_another_unit_is_no_support():
    texts = [f"The supplier shall deliver the goods within 30 {unit}." for unit in ("days", "business days")]
    assert [each.support for each in swarmsum.summarize(texts).sentences] == [(0,), (1,)]


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("What is not covered?", "Flood damage is not covered."),
        ("What did Will say?", "Will wants more time."),
    ],
)
def test_a_query_keeps_its_denial_and_its_names(query, answer):
    text = f"Fire damage is covered. Flood damage is not covered. Will wants more time. {OTHER}"
    assert swarmsum.summarize(text, query=query, sentences=1).text == answer


def tolls(*dates):
    texts = [
        "A landslide buried the coast road near Eskby on Sunday, killing at least 8 people.",
        "At least 8 people were killed when a landslide buried the coast road near Eskby on Sunday.",
        "At least 31 people were killed by the landslide that buried the coast road near Eskby.",
    ]
    return [Document(text, date=date) for text, date in zip(texts, dates, strict=True)]


@pytest.mark.parametrize("query", [None, "How many people were killed?"])
def test_the_latest_figure_is_quoted_and_the_others_are_shown(query):
    summary = swarmsum.summarize(tolls("2026-05-03", "2026-05-04", "2026-05-06T09:00"), words=30, query=query)
    assert "8 people" not in summary.text
    [latest] = [each for each in summary.sentences if "31 people" in each.text]
    assert [(each.document, "8 people" in each.text) for each in latest.disputed] == [(0, True), (1, True)]

    corrected = swarmsum.summarize(tolls("2026-05-06", "2026-05-06", "2026-05-03"), words=30, query=query)
    assert "8 people" in corrected.text
    assert "31" not in corrected.text


@pytest.mark.parametrize(
    "later",
    [
        "Police said 30 people were injured in the landslide near Eskby.",
        "Police said 30 people were killed in the landslide near Torvik.",
    ],
)
def test_a_figure_for_something_else_disputes_nothing(later):
    earlier = "Police said 8 people were killed in the landslide near Eskby."
    documents = [Document(earlier, date="2026-05-03"), Document(later, date="2026-05-06"), OTHER]
    summary = swarmsum.summarize(documents, words=23, query="landslide")
    assert {(each.text, each.disputed) for each in summary.sentences} == {(earlier, ()), (later, ())}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (
            "The quake in Eskby killed 20 people on Monday, officials said.",
            "The death toll from Monday's quake in Eskby has risen to 85, officials said.",
        ),
        (
            "The fire near Eskby destroyed 20 homes, officials said.",
            "The fire near Eskby has now destroyed 85 homes, the county said.",
        ),
    ],
)
def test_a_later_figure_in_other_words_replaces_the_earlier(earlier, later):
    documents = [Document(earlier, date="2026-05-03"), Document(later, date="2026-05-06"), OTHER]
    summary = swarmsum.summarize(documents, words=35)
    assert earlier not in summary.text
    assert [each.disputed[0].text for each in summary.sentences if each.text == later] == [earlier]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## Linux\n\nThe timeout is 30 seconds.", "## Windows\n\nThe timeout is 30 seconds."),
        ("Guest: Who will go?\nHost: I will fly to Rome.", "Host: Who will go?\nGuest: I will fly to Rome."),
        ("De man is door de rechtbank veroordeeld.", "De man is door de rechtbank niet veroordeeld."),
    ],
)
def test_the_same_words_may_be_news(old, new):
    assert swarmsum.summarize(new, known=old).text.split() == new.split()


def test_support_counts_each_independent_source_once():
    report = "The council approved a new tram line to the airport on Monday. Work starts after the summer."
    documents = [report, OTHER, "A new airport tram line was approved by the council on Monday.", report]
    first = swarmsum.summarize(documents, words=13).sentences[0]
    assert "tram line" in first.text
    assert first.support == (0, 2)


def test_a_query_finds_words_that_a_stop_list_holds():
    documents = [
        "Members can ask the front desk for help at any hour.",
        "The default values are listed below.",
        OTHER,
    ]
    assert swarmsum.summarize(documents, query="Where is help?", sentences=1).text == documents[0]
    assert swarmsum.summarize(documents, query="value", sentences=1).text == documents[1]


def test_each_document_is_read_in_its_own_language():
    french = [
        "Les chevaux de la ferme sont vendus chaque année au marché du village.",
        "La mairie ne sera pas ouverte pendant les fêtes de la fin de l'année.",
    ]
    summary = swarmsum.summarize([OTHER * 8, *french], query="cheval", sentences=1)
    assert (summary.text, summary.language) == (french[0], "en")
    assert not {"les", "de", "la", "sont", "du"} & {term.lower() for term in summary.key_terms}


def test_a_rewording_is_known_among_very_many_other_sentences():
    old = prose(300, seed=1, words=5000)
    reworded = [each.replace(".", " indeed.") for each in old]
    others = [f"Entry {number} is filed." for number in range(60_000)]
    assert swarmsum.summarize(old, known=others + reworded, language="en").text == ""
