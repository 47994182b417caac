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

from sample_summaries import UNRULY, summary_of, unruly_summary
from swarmsum import Document
from swarmsum.report.escape import csv_cell, markdown_text
from swarmsum.report.formats import FORMATS

DOCUMENTS = [Document("The wall\nfell. Boats sank.", "a_1.txt"), "Unused.", "افتتحت المدرسة."]
SUMMARY = summary_of(DOCUMENTS, [(2, "افتتحت المدرسة."), (0, "The wall\nfell."), (0, "Boats sank.")])


def test_text_is_the_summary_under_each_groups_name():
    assert FORMATS["text"]({None: SUMMARY}) == SUMMARY.text
    assert FORMATS["text"]({"a": SUMMARY, "b": SUMMARY}) == f"== a ==\n{SUMMARY}\n\n== b ==\n{SUMMARY}"


def test_markdown_numbers_its_sources_as_they_are_first_cited():
    assert FORMATS["markdown"]({None: SUMMARY}).splitlines() == [
        *("- افتتحت المدرسة. [1]", "- The wall fell. [2]", "- Boats sank. [2]"),
        *("", "**Sources**", "", "1. Document 3", "2. a_1.txt"),
    ]


def test_json_is_exact_and_keeps_arabic_readable():
    assert "افتتحت" in FORMATS["json"]({None: SUMMARY})
    summary = unruly_summary()
    assert json.loads(FORMATS["json"]({None: summary})) == summary.to_dict()
    groups = [{"group": name, **summary.to_dict()} for name in "ab"]
    assert json.loads(FORMATS["json"]({"a": summary, "b": summary})) == groups
    assert list(map(json.loads, FORMATS["jsonl"]({"a": summary, "b": summary}).splitlines())) == groups


def test_csv_has_a_row_for_each_sentence():
    rows = list(csv.reader(io.StringIO(FORMATS["csv"]({None: SUMMARY}))))
    assert rows[0] == ["text", "source", "document", "start", "end", "score"]
    assert rows[2] == ["The wall fell.", "a_1.txt", "0", "0", "14", "0.5"]
    assert len(rows) == 4


def test_no_csv_cell_is_a_formula():
    [row] = csv.DictReader(io.StringIO(FORMATS["csv"]({UNRULY: unruly_summary()})))
    assert [row[name][:5] for name in ("group", "text", "source")] == ["'=1+1"] * 3
    assert [csv_cell(text) for text in ("+1", "-1", "@a", "\t=1", "1-1")] == [
        "'+1",
        "'-1",
        "'@a",
        "'\t=1",
        "1-1",
    ]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("group", [None, UNRULY], ids=["single", "grouped"])
def test_no_format_holds_an_escape_code_or_a_lone_surrogate(name, group):
    output = FORMATS[name]({group: unruly_summary()})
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


def test_a_long_search_makes_a_short_plot():
    html = summary_of(["A b."], [(0, "A b.")], trace=(float("-inf"), *[1.0] * 50_000, 2.0)).to_html()
    plot = re.search("<svg.*</svg>", html)[0]
    assert len(plot) < 1000
    assert "50,002" in plot
    assert not re.search(r"inf|nan", plot)
