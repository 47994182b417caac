"""Stories and points in each format, from records whose every part is known."""

import csv
import io
import json
import pickle

import pytest

from sample_summaries import sample_points, sample_stories, written
from swarmsum.records import Points, Stories
from swarmsum.report.formats import FORMATS


def test_a_briefing_prints_each_story_with_its_sources_and_dates():
    assert str(sample_stories()).splitlines() == [
        *("1. Wall falls (3 sources · 2026-03-01 to 2026-03-05)", "The wall fell."),
        *("", "2. School opens (1 source · 2026-03-03)"),
    ]


def test_a_briefing_lists_the_quoted_sources_first_and_then_the_rest_by_date():
    assert written("markdown", sample_stories()).split("\n\n")[:5] == [
        *("## Wall falls", "*3 sources · 2026-03-01 to 2026-03-05*", "- The wall fell. [1]", "**Sources**"),
        "1. 2026-03-05 · a.txt\n2. 2026-03-01 · c.txt\n3. b.txt",
    ]


def test_a_briefing_as_data():
    record = json.loads(written("json", sample_stories()))
    story = record["stories"][0]
    assert story.items() >= sample_stories()[0].to_dict().items()
    assert (record["total"], story["first_date"], story["last_date"]) == (4, "2026-03-01", "2026-03-05")
    assert [citation["document"] for citation in story["citations"]] == [0, 2, 1]
    rows = csv.DictReader(io.StringIO(written("csv", sample_stories())))
    assert [(row["story"], row["headline"], row["text"], row["source"]) for row in rows] == [
        ("1", "Wall falls", "The wall fell.", "a.txt"),
        ("2", "School opens", "", "d.txt"),
    ]


def test_points_print_their_count_rating_and_quotation():
    assert str(sample_points()) == '2 of 4 · 4.5★ · "It is light."\n1 of 4 · 1.8★ · "It leaks."'
    assert written("markdown", sample_points()).startswith('- 2 of 4 · 4.5★ · "It is light." [1]\n')


def test_points_as_data():
    assert json.loads(written("json", sample_points()))["points"] == [p.to_dict() for p in sample_points()]
    rows = list(csv.reader(io.StringIO(written("csv", sample_points()))))
    assert rows[0][:6] == ["count", "total", "rating", "terms", "text", "source"]
    assert rows[1][:6] == ["2", "4", "4.5", "light", "It is light.", "r:1"]


@pytest.mark.parametrize("name", FORMATS)
def test_what_makes_no_point_is_in_no_output(name):
    assert "Private" not in written(name, sample_points())


@pytest.mark.parametrize("empty", [Stories(), Points()], ids=["stories", "points"])
def test_an_empty_result_has_every_format(empty):
    assert empty == []
    assert {name for name in FORMATS if not written(name, empty)} == {"text", "markdown"}
    assert "nothing to summarize" in empty.to_html()
    assert empty._repr_html_()


@pytest.mark.parametrize("result", [sample_stories(), sample_points()], ids=["stories", "points"])
def test_a_pickled_result_keeps_its_documents(result):
    assert pickle.loads(pickle.dumps(result)).to_html() == result.to_html()
