"""Nothing is shown under a heading, a header or a term that is not its own."""

import random

import pytest

import swarmsum
from samples import prose

FILLER = " ".join(prose(30, seed=1))
OPTIONS = """Options

--retry=<n> [default: 3]
    How often a failed upload is tried again. A pause comes between the tries.

--retry-delay=<seconds> [default: 20]
    How long that pause lasts. The default suits slow links.

--no-retry
    Gives up at once, whatever the default retry count is.
"""


def test_what_has_no_heading_comes_before_any_heading():
    chunks = [
        f"## Toaster\n\nThe toaster warranty lasts five years.\n\n{FILLER}",
        "The warranty lasts two years.",
    ]
    text = swarmsum.summarize(chunks, query="toaster warranty", words=13).text
    assert text == "The warranty lasts two years.\n## Toaster\nThe toaster warranty lasts five years."


@pytest.mark.parametrize(
    "chunks",
    [
        ["## Toaster\nIt weighs one kilo.", "It boils two litres."],
        ["## Toaster\nIt weighs one kilo.", "### Kettle lid\nIt opens at a touch."],
        ["| Model | Watts |\n|---|---|\n| T1 | 800 |", "| K1 | 2 |\n| K2 | 3 |"],
    ],
)
def test_an_empty_line_ends_the_reach_of_another_chunks_heading(chunks):
    whole = "\n\n".join(chunks)
    assert swarmsum.summarize(chunks, chars=len(whole)).text == whole
    assert "\n\n" not in swarmsum.summarize(chunks, cite=True).text


@pytest.mark.parametrize("order", ["reading", "source"])
@pytest.mark.parametrize("seed", range(15))
def test_each_line_stands_under_its_own_heading_within_the_budget(seed, order):
    rng = random.Random(seed)
    blocks = [
        f"{'#' * rng.randint(1, 3)} Valve {n}" if rng.random() < 0.3 else f"Pump {n} needs {line}"
        for n, line in enumerate(prose(40, seed))
    ]
    chunks = rng.sample(["\n\n".join(blocks[at : at + 8]) for at in range(0, 40, 8)], 5)
    summary = swarmsum.summarize(chunks, query="pump", chars=(chars := rng.randint(200, 900)), order=order)
    assert len(summary.text) <= chars
    above, sentences = None, iter(summary.sentences)
    for line in summary.text.split("\n"):
        if not line or (sentence := next(sentences)).kind == "heading":
            above = line.lstrip("# ") or None
        elif above is not None:
            assert sentence.heading == above


@pytest.mark.parametrize(
    ("asked", "expected"),
    [("--retry", "--retry=<n> [default: 3]"), ("--retry-delay", "--retry-delay=<seconds> [default: 20]")],
)
def test_an_option_is_told_from_its_longer_relatives(asked, expected):
    summary = swarmsum.summarize([OPTIONS, FILLER], query=f"What is the default of {asked}?", words=12)
    assert summary.text.splitlines()[0] == expected


def test_a_later_sentence_of_a_list_item_brings_the_term_that_it_is_about():
    items = "* `tries` is how often to go on.\n* `pause` is how long to wait. It is in milliseconds.\n"
    text = swarmsum.summarize([items, FILLER], query="milliseconds", words=12).text
    assert text == "* `pause` is how long to wait.\nIt is in milliseconds."


def test_a_label_between_paragraphs_is_no_heading():
    text = "\n\n".join(
        [*prose(3, seed=2), "Advertisement", *prose(2, seed=3), "(Agency photo)", *prose(2, seed=4)]
    )
    assert {each.heading for each in swarmsum.summarize(text, sentences=3, language="en").sentences} == {None}


@pytest.mark.parametrize(
    "text",
    [
        "Pancakes\nServes: 4\nCook: 15 min\nWhisk well.\n\nOmelette\nServes: 1\nCook: 4 min\nWhisk well.",
        "Can I bring a dog?\nNo.\n\nIs there a lift?\nYes.\n\nIs there a pool?\nNo.",
        "Open the valve. Wait ten seconds. Close the valve. Wait ten seconds. Open the valve. Then stop.",
        "* `tries` counts the attempts. Default: 3.\n* `depth` counts the levels. Default: 3.",
    ],
)
def test_what_recurs_in_another_place_is_kept_when_all_fits(text):
    assert swarmsum.summarize(text).text.split() == text.split()


@pytest.mark.parametrize("words", range(5, 16))
def test_an_item_is_never_quoted_without_the_words_that_forbid_it(words):
    rules = "Do not do any of the following:\n\n- Mix the cleaner with bleach.\n- Store it in sunlight."
    text = swarmsum.summarize(
        [rules, FILLER], query="Can I mix the cleaner with bleach?", words=words, language="en"
    ).text
    assert "Mix" not in text or text.startswith("Do not")


def test_a_terms_default_stays_with_it():
    items = (
        "* `tries` counts them.\n  **Default:** `3`.\n* `pause` is how long to wait.\n  **Default:** `20`."
    )
    text = swarmsum.summarize([items, FILLER], query="What is the default of pause?", words=10).text
    assert text.split() == items[items.index("* `pause`") :].split()


def test_a_row_of_an_html_table_is_whole_and_has_its_header():
    cells = [
        ("th", "Signal", "Meaning"),
        ("td", "HUP", "The line dropped."),
        ("td", "QUIT", "Someone asked."),
    ]
    rows = [f"<tr>\n<{tag}>{one}</{tag}>\n<{tag}>{two}</{tag}>\n</tr>" for tag, one, two in cells]
    assert swarmsum.summarize(["\n".join(rows), FILLER], query="HUP", words=10).text == "\n".join(rows[:2])


def test_an_option_right_under_a_title_heads_its_own_description():
    page = "-x, --whole\n      Match whole lines.\n\n  Output\n    -c, --count\n      Print only a tally."
    assert swarmsum.summarize(page, query="tally", words=6).text == "-c, --count\nPrint only a tally."


def test_a_field_brings_the_name_that_it_stands_under():
    entries = "\n\n".join(f"{name}\nDose: {len(name)} mg daily.\nStore: cool." for name in ("Alfa", "Bravo"))
    assert swarmsum.summarize(entries, query="Bravo dose", words=5).text == "Bravo\nDose: 5 mg daily."


def test_a_markdown_comment_is_not_the_text_under_its_heading():
    section = "## Timeout\n\n<!-- meta\nadded: 2.1\n-->\n\nIt ends a stalled call."
    assert (
        swarmsum.summarize([section, FILLER], query="timeout", words=7).text
        == "## Timeout\nIt ends a stalled call."
    )


FORBIDDEN = "- Take aspirin for the pain after surgery.\n- Drive a car in the first week after surgery."


@pytest.mark.parametrize("heading", ["## Do not", "## What to avoid", "Do not", "After surgery, do not:"])
@pytest.mark.parametrize("words", range(8, 44, 3))
def test_a_general_summary_shows_the_heading_that_turns_its_items_round(heading, words):
    advice = "Rest for two days after surgery with your leg raised. Keep the wound clean and dry."
    text = f"# After surgery\n\n{heading}\n\n{FORBIDDEN}\n\n## Do\n\n{advice}"
    for part in swarmsum.summarize(text, words=words).text.split("\n\n"):
        is_forbidden = "aspirin" in part or "Drive" in part
        assert (heading in part) == is_forbidden
        assert not is_forbidden or "## Do\n" in part or not ("Rest" in part or "Keep" in part)


def test_a_myth_is_not_quoted_as_a_fact():
    text = "# Flu\n\n## Myth\n\nThe vaccine gives you flu.\n\n## Fact\n\n" + FILLER.replace(".", ",")[:300]
    assert swarmsum.summarize(text, words=7).text == "## Myth\nThe vaccine gives you flu."


def test_a_subject_line_that_denies_is_not_forced_in():
    body = "The proxy cannot be set in the new version of the browser."
    assert swarmsum.summarize([f"Proxy not configurable\n\n{body}"] * 2, sentences=1).text == body
