"""PDF: what stands beside a sentence and is no part of it."""

import pytest

from pdf_samples import PROSE, WHOLE, across, at, paragraphs, typed
from sample_files import lines_at, printed, write_pdf
from swarmsum import read


def test_lines_become_paragraphs_without_running_headers(tmp_path):
    bodies = [
        lines_at(700, ["The flood"], size=18)
        + lines_at(670, ["The sea wall gave way near the fish market shortly after", "3 a.m. on Tuesday."])
        + lines_at(628, ["Firefighters used inflatable boats to rescue the residents of"]),
        lines_at(700, ["Quay Street from their upper floors, one family at a time.", "", "What comes next"])
        + lines_at(
            658, ["The council will inspect every building in the old town.", "• Boil water", "• Stay away"]
        ),
    ]
    pages = [
        lines_at(750, [f"Harbour report 2024, page {number}"]) + body + lines_at(40, [f"- {number} -"])
        for number, body in enumerate(bodies, 1)
    ]
    assert paragraphs(write_pdf(tmp_path / "a.pdf", pages)) == [
        "The flood",
        "The sea wall gave way near the fish market shortly after 3 a.m. on Tuesday.",
        "Firefighters used inflatable boats to rescue the residents of Quay Street from their upper floors, "
        "one family at a time.",
        "What comes next",
        "The council will inspect every building in the old town.",
        *("Boil water", "Stay away"),
    ]


def test_a_header_that_appears_once_goes_with_the_others(tmp_path):
    headers = ["Causes 1", "Causes 2", "Remedies 3"]
    bodies = ["The wall was old.", "The tide was high.", "Build a new one."]
    pages = [lines_at(740, [header, "", "", body]) for header, body in zip(headers, bodies, strict=True)]
    assert " ".join(paragraphs(write_pdf(tmp_path / "a.pdf", pages))) == " ".join(bodies)


def test_sentences_that_differ_only_in_a_number_are_not_headers(tmp_path):
    lines = [f"The pumps moved {number} million litres on that day." for number in (1, 2, 3)]
    path = write_pdf(tmp_path / "a.pdf", [lines_at(730, [line]) for line in lines])
    assert " ".join(paragraphs(path)) == " ".join(lines)


def test_a_footnote_stays_out_of_the_sentence_that_runs_past_it(tmp_path):
    first = lines_at(130, PROSE[:2]) + lines_at(80, ["1 By sonar, from a boat."], size=8)
    assert typed(tmp_path, first, lines_at(700, PROSE[2:]), fields=("kind", "page")) == [
        ("paragraph", 1, WHOLE[: WHOLE.index(" Silt")]),
        ("note", 1, "1 By sonar, from a boat."),
        ("paragraph", 2, WHOLE[WHOLE.index("Silt") :]),
    ]


@pytest.mark.parametrize("place", range(3))
def test_a_stamp_stays_out_of_the_sentence(tmp_path, place):
    drawn = [lines_at(600, PROSE[:2]), lines_at(572, PROSE[2:4])]
    drawn.insert(place, lines_at(300 if place == 0 else 680, ["RECEIVED 3 May"], x=400))
    found = typed(tmp_path, "".join(drawn), lines_at(600, PROSE[4:]))
    assert sorted(found) == [("note", "RECEIVED 3 May"), ("paragraph", WHOLE)]


@pytest.mark.parametrize("size", [8, 11])
def test_a_footnote_takes_its_mark_with_it_and_may_run_on(tmp_path, size):
    first = (
        at(72, "The survey of the whole of the river", 200, 16)
        + at(72, "It was made in 2020", 160)
        + at(170, "2", 164, 7)
        + at(177, "on 9 m", 160)
        + at(211, "2", 164, 7)
        + at(218, "of the bed, by the", 160)
        + at(72, "2", 103, 5)
        + at(78, "The work was done by sonar, from a", 100, size)
    )
    second = lines_at(700, ["River Authority.", *PROSE]) + lines_at(100, ["small boat."] * (size == 8), size)
    found = typed(tmp_path, first, second)
    assert found[1][1].startswith("It was made in 2020 on 9 m² of the bed, by the River Authority.")
    assert "".join(text for kind, text in found if kind == "note").endswith(
        "boat." if size == 8 else "from a"
    )


def test_a_stamp_in_any_size_that_is_drawn_over_every_page_is_left_out(tmp_path):
    stamp = at(100, "Downloaded by a guest", 588)
    assert typed(tmp_path, lines_at(600, PROSE[:3]) + stamp, lines_at(650, PROSE[3:]) + stamp, fields=()) == [
        WHOLE
    ]


def test_a_header_that_repeats_a_heading_is_left_out(tmp_path):
    pages = (
        at(72, "Depth", 700, 16) + lines_at(670, PROSE[:4]),
        at(72, "Depth", 750) + lines_at(700, PROSE[4:]),
    )
    assert typed(tmp_path, *pages, fields=()) == ["Depth", WHOLE]


def test_rows_of_figures_at_the_top_of_each_page_are_no_header(tmp_path):
    rows = [[str(100 * page + 7 * row) for row in range(9)] for page in (1, 2)]
    pages = [lines_at(740, cells) + lines_at(740, cells, x=200) for cells in rows]
    text = read(write_pdf(tmp_path / "a.pdf", pages))[0].text
    assert all(text.count(cell) == 2 for cells in rows for cell in cells)


ENDNOTES = "<h2 style='break-before: page'>Notes</h2><ol>" + "<li>See the minutes of the council." * 4


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            "In 2020{1} it cost 450{2} a foot.{3} The mayor{4} paid.",
            "In 2020 it cost 450 a foot. The mayor paid.",
        ),
        ("It rose 12%{1,2} on 9 m{2} to 256{2} or 10{4} cells.", "It rose 12% on 9 m² to 256² or 10⁴ cells."),
        ("It fell.{1} Then 450{2} men laid 12{2} bricks.{3}", "It fell. Then 450[…] men laid 12[…] bricks."),
        ("It has 256{3} cells and 12{2} rows.", "It has 256³ cells and 12² rows."),
        ("Il est tombé. {1} Le maire {2} a payé du {14}C. {3}", "Il est tombé. Le maire a payé du ¹⁴C."),
        ("The mayor{i} paid 450{ii} for x{i} of it.", "The mayor paid 450 for x^i of it."),
        (
            "<p dir=rtl>بني السد في عام 2020{1} في المدينة.{2} ثم هدم.",
            "بني السد في عام 2020 في المدينة. ثم هدم.",
        ),
    ],
    ids=["marks", "exponents", "either", "no marks", "french", "roman", "arabic"],
)
def test_an_endnote_takes_its_mark_with_it_and_leaves_exponents(tmp_path, browser, written, expected):
    html = written.replace("{", "<sup>").replace("}", "</sup>")
    assert paragraphs(printed(tmp_path, browser, html + ENDNOTES))[0] == expected


def test_footnotes_with_hanging_numbers_are_no_table(tmp_path):
    page = lines_at(600, PROSE) + at(72, "The fee is 45", 500) + at(135, "2", 504, 7)
    for y, number in (100, "1"), (88, "2"):
        page += at(72, number, y, 9) + at(92, "See the minutes.", y, 9)
    found = typed(tmp_path, page)
    assert found[1] == ("paragraph", "The fee is 45")
    assert {kind for kind, _ in found[2:]} == {"note"}


@pytest.mark.parametrize("x", [10, 400])
@pytest.mark.parametrize("label", [["Depth"], ["Depth of", "the bed"]])
def test_a_label_in_the_margin_stays_out_of_the_sentence(tmp_path, x, label):
    page = lines_at(600, PROSE[:3]) + lines_at(572, label, x=x) + lines_at(558, PROSE[3:])
    assert typed(tmp_path, page) == [("paragraph", WHOLE), ("note", " ".join(label))]


def test_the_terms_of_a_table_are_no_labels(tmp_path):
    page = across((10, ["Depth", "Silt", "Mill"]), (120, PROSE[1:4]))
    assert typed(tmp_path, page)[1] == ("row", f"| Silt | {PROSE[2]} |")
