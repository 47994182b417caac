"""`swarmsum brief` and `swarmsum points`."""

import json
from pathlib import Path

import pytest

import swarmsum
from swarmsum.report.formats import FORMATS

pytestmark = pytest.mark.usefixtures("in_a_copy_of_the_examples")

REVIEWS = "speaker-reviews.csv"


def test_a_briefing_is_the_stories_of_the_pile(run_command):
    stories = swarmsum.stories(swarmsum.read("news.jsonl"), words=40)
    assert len(stories) > 2
    assert run_command("brief", "news.jsonl", "--words", 40) == (f"{stories}\n", "")
    assert run_command("brief", "news.jsonl", "--words", 40, "--format", "html").out == stories.to_html()
    record = json.loads(run_command("brief", "news.jsonl", "--top", 2, "--format", "json").out)
    assert [story["documents"] for story in record["stories"]] == [list(s.documents) for s in stories[:2]]
    assert record["total"] == len(stories.documents)


def test_a_document_with_no_words_is_a_story_under_its_name(run_command):
    Path("blank.txt").write_text(" ")
    assert run_command("brief", "en", "blank.txt").out.endswith(". blank.txt (1 source)\n")


def test_points_are_counted_and_rated(run_command):
    points = swarmsum.points(swarmsum.read(REVIEWS), top=4, rating="rating")
    assert len(points) == 4
    assert run_command("points", REVIEWS, "--rating", "RATING", "--top", 4) == (f"{points}\n", "")


def test_each_file_may_spell_the_ratings_column_in_its_own_case(run_command):
    header, *rows = Path(REVIEWS).read_text().splitlines()
    Path("a.csv").write_text("\n".join([header, *rows[::2]]))
    Path("b.csv").write_text("\n".join([header.replace("rating", "Rating"), *rows[1::2]]))
    whole = run_command("points", REVIEWS, "--rating", "rating")
    assert run_command("points", "a.csv", "b.csv", "--rating", "rating") == whole


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("command", ["brief", "points"])
def test_each_format_has_every_group_and_no_absolute_path(run_command, tmp_path, command, format_name):
    out, _ = run_command(
        command, Path("reviews.csv").resolve(), "--group-by", "product", "--format", format_name
    )
    assert "Brewline kettle" in out
    assert "Ridgeway backpack" in out
    assert tmp_path.name not in out


@pytest.mark.parametrize("command", ["brief", "points --rating stars"])
def test_a_group_without_text_is_shown(run_command, command):
    Path("a.csv").write_text("item,stars,text\nbag,1,\ncup,2,The handle broke.\n")
    out, err = run_command(*command.split(), "a.csv", "--group-by", "item")
    assert out.startswith("== bag ==\n\n== cup ==")
    assert "bag" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("brief en --top 0", "--top"),
        ("points en --top -1", "--top"),
        ("points en --words 50", "--words"),
        ("points en --rating stars", "needs a table"),
        ("points reviews.csv --rating stars", "'rating'"),
        ("points reviews.csv --rating product", "reviews.csv:2"),
    ],
)
def test_bad_input_names_its_cause(run_command, arguments, cause):
    out, err = run_command(*arguments.split(), status=2)
    assert out == ""
    assert cause in err
