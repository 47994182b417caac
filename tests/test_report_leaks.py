"""An output holds what is quoted, under relative names, and says what was left out."""

import json
import re
from pathlib import Path

import pytest

from sample_summaries import summary_of
from swarmsum import Block, Document, InputError
from swarmsum.report.formats import FORMATS

pytestmark = pytest.mark.usefixtures("in_a_copy_of_the_examples")


def passages(document, *quoted):
    html = summary_of([document], [(0, text) for text in quoted]).to_html()
    found = re.findall(r'<div class="text[^>]*>(.*?)</div>', html, re.DOTALL)
    return [" ".join(re.sub("<[^>]*>", "", each).split()) for each in found]


def test_the_page_holds_only_the_paragraphs_that_it_quotes_from():
    documents = [Document("Private.\n\nSo. It works. Yes.\n\nPrivate.", "a"), Document("Private.", "private")]
    summary = summary_of(documents, [(0, "It works.")])
    assert "private" not in summary.to_html().lower()
    assert "Yes." in summary.to_html()
    assert summary.to_html(sources="full").count("Private.") == 3
    with pytest.raises(InputError, match="quoted"):
        summary.to_html(sources="all")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_line_break_ends_a_paragraph_unless_it_is_a_wrap(end):
    wrapped = ["The first line of this paragraph is long, and so it", "wraps. It works. Yes."]
    text = end.join(["A line that has no full stop and is long enough to wrap", *wrapped, "Private."])
    assert passages(text, "It works.", "Yes.") == [" ".join(wrapped)]
    line = "It works. The rest of this line is long and has no full stop"
    assert passages(f"{line}{end}password=1", "It works.") == [line]


def test_a_block_bounds_what_is_shown():
    document = Document("Private. So. It works. Private.", blocks=(Block(0, 8), Block(9, 22), Block(23, 31)))
    assert passages(document, "It works.") == ["So. It works."]


def test_an_endless_paragraph_is_cut():
    [shown] = passages(f"Private. {'Filler. ' * 200}It works. {'Filler. ' * 200}Private.", "It works.")
    assert re.fullmatch(r"… (Filler\. )+It works\. (Filler\. )+…", shown)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["/home/me/news/a.txt", "/home/me/news/b/c.csv:2"], ["a.txt", "b/c.csv:2"]),
        (["/home/me/a.txt", "/srv/private/b.txt", "c/d.txt"], ["a.txt", "b.txt", "c/d.txt"]),
        ([r"C:\Users\me\a.txt", r"\\server\share\b.txt"], ["a.txt", "b.txt"]),
        (["../me/2025/a.txt", "../me/2026/a.txt"], ["2025/a.txt", "2026/a.txt"]),
        (
            ["https://example.org/a", "https://example.org/b"],
            ["https://example.org/a", "https://example.org/b"],
        ),
    ],
)
def test_pages_and_notebooks_show_relative_names(names, shown):
    documents = [Document("It works.", name) for name in names]
    summary = summary_of(documents, [(index, "It works.") for index in range(len(names))])
    for html in (summary.to_html(), summary.to_html(sources="full"), summary._repr_html_()):
        assert list(dict.fromkeys(re.findall('class="name"><bdi>(.*?)<', html))) == shown


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("flags", ["", "--sources full --group-by file --group-by folder"])
def test_no_format_holds_an_absolute_path(summarize, tmp_path, format_name, flags):
    Path("en/broken.pdf").write_text("not a PDF")
    paths = Path("en").resolve(), Path("reviews.csv").resolve()
    out, _ = summarize(*paths, "--format", format_name, *flags.split(), status=1)
    assert out
    assert tmp_path.name not in out


@pytest.mark.parametrize("flags", [[], ["--group-by", "file"]])
def test_an_unread_document_is_listed_and_fails_the_run(summarize, flags):
    Path("en/broken.pdf").write_text("not a PDF")
    first = summarize("en", "--format", "jsonl", *flags, status=1).out.splitlines()[0]
    [skipped] = json.loads(first)["skipped"]
    assert skipped["name"] == "en/broken.pdf"
    assert "corrupt" in skipped["cause"]
    assert summarize("en", "--format", "html", *flags, status=1).out.count("broken.pdf is corrupt") == 1


def test_the_whole_sources_are_there_only_when_asked_for(summarize):
    arguments = "reviews.csv", "--sentences", "1", "--format", "html"
    assert summarize(*arguments).out.count("<article") == 1
    rows = len(Path("reviews.csv").read_text().splitlines()) - 1
    assert summarize(*arguments, "--sources", "full").out.count("<article") == rows


@pytest.mark.parametrize("format_name", ["markdown", "json", "csv", "html"])
def test_a_column_is_shown_only_when_asked_for(summarize, format_name):
    Path("a.csv").write_text("Order,card,text\nA-77,C-88,It works well.\n")
    assert "A-77" not in summarize("a.csv", "--format", format_name).out
    out, _ = summarize("a.csv", "--format", format_name, "--show-column", "order")
    assert "A-77" in out
    assert "C-88" not in out
