"""Code keeps its lines, and never swallows what follows it."""

import random

import pytest

import swarmsum
from samples import prose
from swarmsum.report.lines import as_shown

CODE = "    def handle(event):\n        if event.ok:\n            return 1\n        return 0"


@pytest.mark.parametrize(
    "introduction", ["Define a handler::", "Define a handler:", "A handler looks like this."]
)
def test_indented_code_keeps_its_indentation(introduction):
    assert swarmsum.summarize(f"{introduction}\n\n{CODE}\n\nThen register it.").sentences[1].line == CODE


def test_an_indented_quotation_is_prose():
    text = "The notice said:\n\n    The pier is shut to visitors until the railings\n    are mended (in May)."
    assert {each.kind for each in swarmsum.summarize(text).sentences} == {"prose"}


@pytest.mark.parametrize("unit", ["words", "chars"])
@pytest.mark.parametrize("seed", range(12))
def test_code_that_chunks_cut_is_fenced_again(seed, unit):
    rng, chunks = random.Random(seed), []
    for number, line in enumerate(prose(4, seed)):
        chunks += (
            f"{line}\n\n```py\nopen_valve({number})",
            f"close_valve({number})\n```\n\nThe valve {number} is shut.",
        )
    limit = rng.randint(15, 120) * (6 if unit == "chars" else 1)
    summary = swarmsum.summarize(rng.sample(chunks, 8), query="valve", cite=seed % 3 == 0, **{unit: limit})
    assert len(summary.text if unit == "chars" else summary.text.split()) <= limit
    for part in summary.text, *(shown for _, shown in as_shown(summary)):
        assert part.count("```") % 2 == 0
        assert all("_valve(" in code and "shut" not in code for code in part.split("```")[1::2])


def test_a_wrapped_sentence_that_chunks_cut_at_a_line_end_is_joined():
    shared = "Any item can be returned to the shop for a full refund"
    chunks = [
        f"We have sold garden chairs since 1998.\n{shared}",
        f"{shared}\nunless it was in a sale. Cards never expire.",
    ]
    assert swarmsum.summarize(chunks, query="refund", words=19).text == f"{shared} unless it was in a sale."
