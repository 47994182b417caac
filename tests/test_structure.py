"""Headings, code, tables, turns and chunks, from plain strings and from a reader's blocks."""

import base64
import datetime
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swarmsum
from samples import METHODS, articles, lines, prose
from swarmsum import Block, Document, InputError

GUIDE = """# Kiln guide

The kiln fires stoneware and porcelain in a single chamber. It needs a circuit of its own.

## Firing

To start a slow firing, send this program:

```yaml
ramp:
  rate: 60   # degrees an hour

  hold: 20
```

## Models

| Model | Volume | Peak |
|---|---|---|
| Mini | 20 litres | 1100 |
| Studio | 90 litres | 1280 |

## Changing an element

1. Unplug the kiln.
2. Lift out the bricks.
3. Pin in the new coil.

## Bisque

The hold lasts 10 minutes.

## Glaze

The hold lasts 25 minutes.
"""
CHAT = """[09:02] Tenant: The boiler has been leaking into the kitchen since Sunday. Can someone come today?
[09:05] Night Porter: Nobody can come today. A plumber will replace the boiler valve on Thursday morning.
[09:06] Tenant: Thanks a lot. I will stay at home on Thursday to let the plumber in.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("query", "words", "expected"),
    [
        ("How long is the hold for glaze?", 8, "## Glaze\nThe hold lasts 25 minutes."),
        (
            "What is the volume of the Studio?",
            20,
            "## Models\n| Model | Volume | Peak |\n|---|---|---|\n| Studio |",
        ),
        (
            "How do I change an element?",
            21,
            "1. Unplug the kiln.\n2. Lift out the bricks.\n3. Pin in the new coil.",
        ),
        (
            "How do I start a slow firing?",
            25,
            "program:\n```yaml\nramp:\n  rate: 60   # degrees an hour\n\n  hold: 20\n```",
        ),
    ],
)
def test_an_answer_brings_its_structure(query, words, expected, line_end):
    assert expected in swarmsum.summarize(GUIDE.replace("\n", line_end), query=query, words=words).text


@given(
    st.integers(8, 80),
    st.sampled_from(["hold", "kiln", "litres", "program", "bricks"]),
    st.sampled_from([None, "greedy", "acs", "dpso-eda"]),
)
def test_no_sentence_is_shown_under_another_heading(words, query, solver):
    quick = {"acs": swarmsum.solvers.Acs(iterations=2), "dpso-eda": swarmsum.solvers.DpsoEda(iterations=5)}
    summary = swarmsum.summarize(GUIDE, query=query, words=words, solver=quick.get(solver, solver))
    assert len(summary.text.split()) <= words
    shown = None
    for each in summary.sentences:
        if each.kind == "heading":
            shown = each.text.lstrip("# ")
        else:
            assert shown in (None, each.heading)


def test_a_general_summary_is_prose():
    assert {each.kind for each in swarmsum.summarize(GUIDE, words=25).sentences} == {"prose"}


def test_input_that_fits_loses_no_line():
    table = "| Model | Volume | Peak |\n|---|---|---|\n| a | 1 | 2 |\n| a | 1 | 2 |"
    text = f"{GUIDE}\n## Raku\n\nThe hold lasts 10 minutes.\n\n{table}\n"
    assert swarmsum.summarize([text, text], words=1000, query="kiln").text.split() == text.split()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"words": 25}, {"chars": 150}, {"ratio": 1}])
def test_a_turn_keeps_its_speaker_and_time(method, budget):
    summary = swarmsum.summarize(CHAT, method=method, **budget)
    assert len(summary.text) <= budget.get("chars", 1000)
    assert len(summary.text.split()) <= budget.get("words", 1000)
    for each, line in zip(summary.sentences, summary.text.split("\n"), strict=True):
        turn = CHAT[CHAT.rfind("\n", 0, each.start) + 1 :]
        assert turn.startswith(f"[{each.time}] {each.speaker}: ")
        assert line == f"{each.speaker}: {CHAT[each.start : each.end]}"


def test_a_readers_blocks_come_back_on_each_sentence():
    text = "Pumps\n\nThe bilge pump must run daily.\n\n"
    text += "1 See the maker's sheet.\n\nWe will replace the pump in May."
    blocks = (
        Block(0, 5, "heading", 1, page=3),
        Block(7, 37, page=3),
        Block(39, 63, "note", page=3),
        Block(65, len(text), page=4, speaker="Mate", time="00:14:05"),
    )
    summary = swarmsum.summarize(Document(text, blocks=blocks), words=16, query="pump")
    assert [(each.line, each.heading, each.page, each.time) for each in summary.sentences] == [
        ("Pumps", None, 3, None),
        ("The bilge pump must run daily.", "Pumps", 3, None),
        ("Mate: We will replace the pump in May.", "Pumps", 4, "00:14:05"),
    ]


@given(st.integers(0, 10**6), st.integers(120, 400), st.integers(20, 100))
def test_overlapping_chunks_read_as_the_text_that_they_were_cut_from(seed, size, overlap):
    text = " ".join(prose(8, seed, words=400))
    chunks = [text[start : start + size] for start in range(0, len(text) - overlap - 20, size - overlap)]
    covered = text[: text.rindex(chunks[-1]) + len(chunks[-1])]
    random.Random(seed).shuffle(chunks)
    assert swarmsum.summarize(chunks, ratio=1, language="und").text.split() == covered.split()


@pytest.mark.parametrize(
    "glued",
    [
        "PORT ESK (Wire) — {}",
        "Port Esk (Wire){}",
        "(WIRE) {}",
        "ADVERTISEMENT {}",
        "Monday, May 4, 2020 {}",
        "{} (Reporting by the harbour desk)",
    ],
)
def test_what_is_glued_on_is_trimmed(glued):
    report = "The harbour authority closed the northern pier on Monday after a storm tore away its railings."
    text = f"{glued.format(report)}\n\nIt was not the first time that this had happened there."
    assert swarmsum.summarize(text, words=24).text == report


@pytest.mark.parametrize("width", [None, 76])
def test_encoded_data_is_no_summary(width):
    data = base64.b64encode(random.Random(0).randbytes(30_000)).decode()
    data = "\n".join(data[start : start + width] for start in range(0, len(data), width)) if width else data
    assert swarmsum.summarize(data).text == ""
    assert len(swarmsum.summarize([data, *articles("en")]).text) < 800


@pytest.mark.parametrize("query", [None, "Port Averly"])
def test_weight_favours_a_document(query):
    texts = articles("en")
    for favoured in (1, 3):
        documents = [
            Document(text, weight=30 if index == favoured else 1) for index, text in enumerate(texts)
        ]
        assert swarmsum.summarize(documents, sentences=1, query=query).sentences[0].document == favoured
    alike = [Document(text, weight=7) for text in texts]
    assert lines(swarmsum.summarize(alike, query=query)) == lines(swarmsum.summarize(texts, query=query))


def test_dates_in_any_form_compare():
    forms = ("2026-03-02", datetime.date(2026, 3, 2), datetime.datetime(2026, 3, 2), "2026-03-02T01:00+01:00")
    assert len({Document("", date=form).timestamp for form in forms}) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"date": "03/02/2026"}, "ISO text"),
        ({"weight": -1}, "weight"),
        ({"weight": float("nan")}, "weight"),
        ({"title": 7}, "title must be a str"),
        ({"blocks": (Block(0, 99),)}, "inside the text"),
        ({"blocks": (Block(0, 2, "poem"),)}, "kinds"),
        ({"blocks": (Block(0, 2, page=-1),)}, "page"),
        ({"blocks": (Block(0, 2, speaker=1),)}, "speaker"),
        ({"spans": [(0, 1.5)]}, "pairs"),
    ],
)
def test_bad_fields_are_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        Document("The pier is shut.", **fields)


def test_a_data_frame_is_not_taken_for_its_column_names():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"text": articles("en"), "id": range(5)})
    with pytest.raises(InputError, match="column"):
        swarmsum.summarize(frame)
    assert swarmsum.summarize(frame["text"]) == swarmsum.summarize(articles("en"))


def test_pasted_mail_is_its_senders_but_for_what_it_quotes():
    mail = (
        'From: "Harbour Office" <office@port.example>\nTo: all@port.example\nSubject: Re: Crane\n\n'
        "On Monday, the yard wrote:\n> The crane cannot be mended before June.\n\n"
        "We will hire a mobile crane for the north quay until June.\n\n-----Original Message-----\n"
        "From: Yard\nSubject: Crane\n\nThe crane has a cracked boom and must not be used.\n"
    )
    assert swarmsum.summarize(mail, words=30).text == (
        "Yard: The crane has a cracked boom and must not be used.\n"
        "Harbour Office: We will hire a mobile crane for the north quay until June."
    )
    assert {each.speaker for each in swarmsum.Collection(mail).sentences if "mended" in each.text} == {None}


@pytest.mark.parametrize(
    "aside",
    [
        "Waves break over the northern pier during the storm on Monday. (Wire Photo/Harbour Desk)",
        "FILE - The northern pier is seen before a storm. The harbour authority rebuilt the pier.",
        "Copyright (C) 1999 The harbour authority. The authority lets anyone copy this pier notice.",
    ],
)
def test_a_caption_or_notice_is_kept_out_whole(aside):
    report = "The harbour authority closed the northern pier on Monday after a storm tore away its railings."
    assert swarmsum.summarize(f"{aside}\n\n{report}", words=29).text == report


def test_a_setting_is_not_described_without_its_name():
    manual = (
        GUIDE
        + "\n### `soak`\n\nIf true, the kiln holds stoneware and porcelain in the chamber at the peak.\n"
    )
    assert "If true" not in swarmsum.summarize(manual, words=35).text


@pytest.mark.parametrize(
    "documents",
    [
        ["i love the battery life of it", "the battery life of it is why i sent it back"],
        [
            Document("We sell tents. Tents can be returned within thirty days of delivery", title="Tents"),
            Document("within thirty days of delivery only if the seal is whole.", title="Stoves"),
        ],
    ],
)
def test_texts_that_merely_share_a_phrase_are_not_joined(documents):
    summary = swarmsum.summarize(documents, ratio=1)
    assert summary.text.split("\n") == lines(summary)


@pytest.mark.parametrize("words", range(6, 30, 3))
def test_a_sentence_that_chunks_cut_is_whole_or_absent(words):
    chunks = [
        "The gym opened in spring. Members may cancel the contract at any time without",
        "the contract at any time without a fee and with a full refund of the",
        "and with a full refund of the deposit unless they joined this year. Towels cost extra.",
    ]
    text = swarmsum.summarize(chunks, query="Can members cancel?", words=words).text
    assert ("may cancel" in text) == ("unless they joined" in text) == (words >= 23)


@pytest.mark.parametrize("other", ["\nThe boiler was later scrapped.", "*** The boiler channel was scrapped"])
def test_what_follows_a_turn_is_not_always_its_speakers(other):
    assert [
        each.speaker for each in swarmsum.Collection(CHAT + other).sentences if "scrapped" in each.text
    ] == [None]


@pytest.mark.parametrize("splitter", ["lines", "paragraphs"])
def test_a_splitter_cuts_no_code_and_joins_no_turns(splitter):
    assert (
        "  rate: 60   # degrees an hour\n\n  hold"
        in swarmsum.summarize(GUIDE, ratio=1, splitter=splitter).text
    )
    speakers = [each.speaker for each in swarmsum.Collection(CHAT, splitter=splitter).sentences]
    assert speakers == ["Tenant", "Night Porter", "Tenant"]


def test_blocks_and_spans_may_be_any_iterable():
    text = "The pier is shut."
    for fields in (
        {"blocks": iter([Block(0, 17)])},
        {"spans": [[0, 17]]},
        {"spans": zip([0], [17], strict=True)},
    ):
        assert swarmsum.summarize(Document(text, **fields)).text == text
