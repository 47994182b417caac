"""The output formats, and that users' text stays text in each."""

import csv
import io
import json
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sample_summaries import UNRULY, UNRULY_RESULTS, sentence_of, summary_of, unruly_summary, written
from swarmsum import Block, Document, summarize
from swarmsum.report.escape import csv_cell, markdown_text
from swarmsum.report.formats import FORMATS

DOCUMENTS = [Document("The wall\nfell. Boats sank.", "a_1.txt"), "Unused.", "افتتحت المدرسة."]
SUMMARY = summary_of(DOCUMENTS, [(2, "افتتحت المدرسة."), (0, "The wall\nfell."), (0, "Boats sank.")])


def test_text_is_the_summary_under_each_groups_name():
    assert written("text", SUMMARY) == SUMMARY.text
    assert written("text", SUMMARY, "a", "b") == f"== a ==\n{SUMMARY}\n\n== b ==\n{SUMMARY}"


def test_markdown_numbers_its_sources_as_they_are_first_cited():
    assert written("markdown", SUMMARY).splitlines() == [
        *("- افتتحت المدرسة. [1]", "- The wall fell. [2]", "- Boats sank. [2]"),
        *("", "**Sources**", "", "1. Document 3", "2. a_1.txt"),
    ]


def test_json_is_exact_and_keeps_arabic_readable():
    assert "افتتحت" in written("json", SUMMARY)
    summary = unruly_summary()
    assert json.loads(written("json", summary)) == summary.to_dict()
    groups = [{"group": name, **summary.to_dict()} for name in "ab"]
    assert json.loads(written("json", summary, "a", "b")) == groups
    assert list(map(json.loads, written("jsonl", summary, "a", "b").splitlines())) == groups


def test_csv_has_a_row_for_each_sentence():
    rows = list(csv.reader(io.StringIO(written("csv", SUMMARY))))
    assert rows[0] == ["text", "source", "document", "start", "end", "score"]
    assert rows[2] == ["The wall fell.", "a_1.txt", "0", "0", "14", "0.5"]
    assert len(rows) == 4


@pytest.mark.parametrize("kind", UNRULY_RESULTS)
def test_no_csv_cell_is_a_formula(kind):
    row = next(csv.DictReader(io.StringIO(written("csv", UNRULY_RESULTS[kind](), UNRULY))))
    assert [row[name][:5] for name in ("group", "text", "source", "title")] == ["'=1+1"] * 4
    assert not [cell for cell in row.values() if cell.startswith("=")]
    assert [csv_cell(text) for text in ("+1", "-1", "@a", "\t=1", "1-1")] == [
        "'+1",
        "'-1",
        "'@a",
        "'\t=1",
        "1-1",
    ]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("kind", UNRULY_RESULTS)
@pytest.mark.parametrize("groups", [[], [UNRULY]], ids=["single", "grouped"])
def test_no_format_holds_an_escape_code_or_a_lone_surrogate(name, kind, groups):
    output = written(name, UNRULY_RESULTS[kind](), *groups, title=UNRULY)
    assert "😀" in output
    assert {char for char in output if unicodedata.category(char) in ("Cc", "Cs")} <= {"\n"}


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|~$#&;!-+=.: a1é", "&amp;", "<b>", "12.", "---"]), min_size=1))
def test_escaped_markdown_renders_as_the_text_itself(pieces):
    text = " ".join("".join(pieces).split())
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown_text(text))
    assert [token.type for token in tokens] == (
        ["paragraph_open", "inline", "paragraph_close"] if text else []
    )
    shown = [(child.type, child.content) for token in tokens for child in token.children or ()]
    assert shown == ([("text", text)] if text else [])


def cited_summary():
    documents = [
        Document(
            "It cost 5 million.",
            "a.pdf",
            {"salary": "secret"},
            title="Costs",
            author="Audit Office",
            date="2026-03-02",
            url="https://example.org/a b(1)?x=1&copy;",
        ),
        Document("We ship on Friday. It cost 7 million.", "call.vtt", url="javascript:alert(1)"),
    ]
    other = sentence_of(documents, 1, "It cost 7 million.")
    return summary_of(
        documents,
        [
            (0, "It cost 5 million.", {"page": 12, "disputed": (other,)}),
            (1, "We ship on Friday.", {"speaker": "Host", "time": "00:14:05"}),
        ],
    )


def test_markdown_cites_what_is_known():
    assert written("markdown", cited_summary(), title="Plan").splitlines() == [
        *("# Plan", "", "- It cost 5 million. [1, p. 12]", "  - *Disputed:* It cost 7 million. [2]"),
        *("- Host: We ship on Friday. [2, 00:14:05]", "", "**Sources**", ""),
        "1. Audit Office · 2026-03-02 · [Costs](https://example.org/a%20b%281%29?x=1&amp;copy;) · a.pdf",
        "2. call.vtt",
    ]


@pytest.mark.parametrize("name", ["markdown", "json", "jsonl", "csv", "html"])
def test_each_format_carries_the_citations_and_no_other_column(name):
    output = written(name, cited_summary())
    for known in (
        "Costs",
        "Audit Office",
        "2026-03-02",
        "example.org",
        "12",
        "Host",
        "00:14:05",
        "7 million",
    ):
        assert known in output
    assert "secret" not in output
    assert "javascript" not in output


def test_a_title_that_is_a_path_is_not_shown():
    document = Document("It works.", "a.pdf", title=r"C:\Users\me\a.docx")
    assert summary_of([document], [(0, "It works.")]).to_dict()["citations"][0]["title"] is None


def test_code_and_rows_keep_their_layout():
    code, row = "if a:\n    b('```')\n\nc()", "1\t2"
    summary = summary_of([code, row], [(0, code, {"kind": "code"}), (1, row, {"kind": "row"})])
    tokens = MarkdownIt().parse(written("markdown", summary))
    assert [token.content for token in tokens if token.type == "fence"] == [f"{code}\n", f"{row}\n"]
    assert [each["text"] for each in csv.DictReader(io.StringIO(written("csv", summary)))] == [code, row]


def test_a_long_search_makes_a_short_plot():
    html = summary_of(["A b."], [(0, "A b.")], trace=(float("-inf"), *[1.0] * 50_000, 2.0)).to_html()
    plot = re.search("<svg.*</svg>", html, re.DOTALL)[0]
    assert len(plot) < 1000
    assert "50,002" in plot
    assert not re.search(r"inf|nan", plot)


def test_code_in_a_conversation_is_followed_by_its_speaker():
    summary = summary_of(["a = 1"], [(0, "a = 1", {"kind": "code", "speaker": "Ana", "time": "10:11"})])
    assert written("text", summary) == "a = 1\n[Ana, 10:11]"


def test_an_interviews_date_is_not_the_time_of_its_sentences():
    blocks = (Block(0, 4, speaker="Ana"), Block(5, 8, speaker="Ben"))
    interview = Document("Why? So.", date="2026-03-02T07:30", blocks=blocks)
    assert written("text", summary_of([interview], [(0, "So.", {"speaker": "Ben"})])) == "Ben: So."


@pytest.mark.parametrize("cite", [False, True])
def test_text_keeps_the_join_of_chunks_that_overlap(cite):
    text = "Customers who cancel within thirty days get a full refund unless the goods were made to order."
    summary = summarize([text[:57], text[21:]], query="refund", cite=cite)
    assert len(summary.sentences) == 2
    assert written("text", summary) == summary.text


def test_text_keeps_the_empty_line_that_ends_a_heading():
    chunks = ["## Retries\n\nThe default number of retries is two.", "Retries of the cache wait ten seconds."]
    summary = summarize(chunks, query="retries", order="source")
    assert "\n\n" in summary.text
    assert written("text", summary) == summary.text
