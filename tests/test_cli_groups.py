"""`--group-by`."""

import json
from pathlib import Path

import pytest

import swarmsum

pytestmark = pytest.mark.usefixtures("in_a_copy_of_the_examples")


@pytest.fixture
def groups(summarize):
    def groups(*arguments):
        records = json.loads(summarize(*arguments, "--format", "json").out)
        return {record["group"]: record["text"] for record in records}

    return groups


def table(*lines):
    Path("a.csv").write_text("\n".join(lines), encoding="utf-8")
    return "a.csv"


def test_one_summary_per_group(summarize):
    out, _ = summarize("reviews.csv", "--group-by", "PRODUCT", "--words", "25", "--format", "json")
    groups = json.loads(out)
    assert [group["group"] for group in groups] == [
        "Brewline kettle",
        "Quietwave headphones",
        "Ridgeway backpack",
    ]
    for group in groups:
        rows = [row for row in swarmsum.read("reviews.csv") if row.metadata["product"] == group["group"]]
        assert group["text"] == swarmsum.summarize(rows, words=25).text


def test_a_group_that_fails_does_not_lose_the_others(summarize):
    Path("a.csv").write_text("item,text\nbag,This one is far too long to fit.\ncup,It works.\n,It leaks.\n")
    out, err = summarize("a.csv", "--group-by", "item", "--words", "3", status=1)
    assert out == "== cup ==\nIt works.\n\n== (no item) ==\nIt leaks.\n"
    assert err.startswith("swarmsum: error: bag: ")


def test_a_second_column_divides_the_groups_of_the_first(summarize):
    path = table("item,shop,text", "cup,A,It works.", "cup,B,It leaks.", "bag,A,It tore.")
    out, _ = summarize(path, "--group-by", "item", "--group-by", "shop", "--format", "json")
    assert [(each["group"], each["values"], each["text"]) for each in json.loads(out)] == [
        ("cup / A", ["cup", "A"], "It works."),
        ("cup / B", ["cup", "B"], "It leaks."),
        ("bag / A", ["bag", "A"], "It tore."),
    ]


def test_values_that_differ_only_in_unicode_form_are_one_group(groups):
    values = ["Cafe\u0301", "Café", "Ｃａｆé", "\u200fCafé\xa0", "10²", "102"]
    path = table("item,text", *(f"{value},It works well." for value in values))
    assert list(groups(path, "--group-by", "item")) == ["Café", "10²", "102"]


def test_a_group_without_text_is_shown_and_named(summarize):
    out, err = summarize(table("item,text", "bag,", "cup,It works."), "--group-by", "item")
    assert out == "== bag ==\n\n== cup ==\nIt works.\n"
    assert err == "swarmsum: warning: bag has nothing to summarize\n"


def test_sections_give_an_outline(groups):
    Path("a.md").write_text("# Manual\n## Use\nPress the key.\n## Care\nWipe it dry.\n## Use\nTurn the dial.")
    outline = groups("a.md", "--group-by", "section")
    assert list(outline) == ["Use", "Care", "Use (2)"]
    assert "Turn the dial." in outline["Use (2)"]
    assert "Press" not in outline["Use (2)"]
    assert list(groups("a.md", "--group-by", "file", "--group-by", "section"))[1] == "a.md / Care"


def test_files_and_folders_are_groups(groups):
    table("id,text", "1,It works.", "2,It leaks.")
    by_file = groups("a.csv", "en/1-coast-courier.txt", "--group-by", "file")
    assert list(by_file) == ["a.csv", "en/1-coast-courier.txt"]
    assert by_file["a.csv"] == "It works.\nIt leaks."
    by_folder = groups(Path("en").resolve(), Path("ar").resolve(), "--group-by", "folder")
    assert by_folder == {name: swarmsum.summarize(swarmsum.read(name)).text for name in ("en", "ar")}


@pytest.mark.parametrize("name", ["file", "folder", "section"])
def test_a_real_column_of_such_a_name_wins(groups, name):
    path = table(f"{name.title()},text", "x,It works.", "y,It leaks.")
    assert groups(path, "--group-by", name) == {"x": "It works.", "y": "It leaks."}
