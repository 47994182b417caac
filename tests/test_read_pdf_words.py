"""PDF: words from letters, and across the ends of lines."""

import warnings

import pytest
import typst

from pdf_samples import WHOLE, at, font_of, paragraphs
from sample_files import lines_at, printed, write_pdf


def test_a_hyphen_goes_only_where_it_breaks_a_word(tmp_path):
    lines = [
        "The inspection of the sea-wall was the first inspec-",
        "tion of any part of the long and old sea-",
    ]
    lines += ["wall, which the engineers had long recom-", "mended to the council and the mayor."]
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, lines)])) == [
        "The inspection of the sea-wall was the first inspection of any part of the long and old sea-wall, "
        "which the engineers had long recommended to the council and the mayor."
    ]


def test_an_option_is_whole_and_a_roman_page_number_is_left_out(tmp_path):
    lines = ["To see where each of the values came from, use --", "track-origins=yes in the next run."]
    page = lines_at(600, lines) + lines_at(40, ["clxiv"])
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page])) == ["".join(lines)]


def test_a_range_that_a_line_breaks_keeps_its_hyphen(tmp_path):
    lines = ["All 23 of the boats in the harbour were out for 2-", "3 hours on the day of the storm."]
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, lines)])) == ["".join(lines)]


@pytest.mark.parametrize("style", ["width: 11em; text-align: justify", "letter-spacing: .2em"])
def test_room_between_words_or_letters_changes_nothing(tmp_path, browser, style):
    written = f"{WHOLE} Metropolitan Police representatives accompanied International Committee delegates."
    assert paragraphs(printed(tmp_path, browser, f"<p style='{style}'>{written}")) == [written]


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (
            ["BT /F 11 Tf 72 600 Td [(It fell to ) -584 (12 at night.)] TJ ET", at(111.1, "+")],
            "It fell to +12 at night.",
        ),
        ([at(72, "Call set"), "109 600 3 .4 re f", at(112.2, "key now.")], "Call set_key now."),
        ([at(72, "It is on the page."), at(700, "This is not.")], "It is on the page."),
        ([at(72, "Heat it to T"), at(124, "c", 597, 7), at(130.5, "first.")], "Heat it to T_c first."),
        ([lines_at(600, ["In the years 2019–", "2021 it rose."])], "In the years 2019–2021 it rose."),
        ([lines_at(600, ["It was in pre-", "and post-war homes."])], "It was in pre- and post-war homes."),
    ],
    ids=["late sign", "underscore", "cropped", "letter as an index", "range", "suspended hyphen"],
)
def test_what_is_drawn_apart_is_read_in_its_place(tmp_path, drawn, expected):
    assert paragraphs(write_pdf(tmp_path / "a.pdf", ["\n".join(drawn)])) == [expected]


def test_the_spaces_of_converted_postscript(tmp_path):
    page = "BT /F 11 Tf 72 600 Td (The)Tj 3 Tc (yw)Tj 0 Tc [300 (ill re ) 278 (vise it.)] TJ ET"
    font = "/Subtype/Type1/BaseFont/Helvetica/Producer(GPL Ghostscript)"
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page], "/Info 3 0 R", font)) == ["They will revise it."]


def test_a_bitmap_font_has_its_ligatures_and_shapes_show_its_superiors(tmp_path):
    # A tall box for any letter, a high one for 2, and nothing for a space.
    names = "".join("/z" if code == 32 else "/x" if code == 50 else "/y" for code in range(128))
    font = (
        "/Subtype/Type3/FontBBox[0 0 500 800]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 0"
        f"/Widths[{'500 ' * 128}]/Encoding<</Differences[0{names}]>>/CharProcs<</y 7 0 R/x 9 0 R/z 11 0 R>>"
    )
    shapes = [f"500 0 0 {low} 500 700 d1 0 {low} 500 {700 - low} re f" for low in (0, 400)]
    text = r"The o\036ce is on the \034rst of the 3 lots of 90 m2 that you can see at \005 to the north"
    path = write_pdf(tmp_path / "a.pdf", [lines_at(600, [text]), *shapes, "500 0 d0"], font=font)
    assert paragraphs(path) == [
        "The office is on the first of the 3 lots of 90 m² that you can see at […] to the north"
    ]


def test_the_symbol_font_gives_its_greek(tmp_path):
    font = "/Subtype/Type1/BaseFont/SymbolMT/Encoding<</Differences[97/uniF06D]>>/FirstChar 32"
    font += f"/Widths[{'500 ' * 96}]"
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, ["50 a"])], font=font)) == ["50 μ"]


@pytest.mark.parametrize(
    ("producer", "hyphen"),
    [("pdfTeX-1.40", ""), ("Typst 0.12", ""), ("Microsoft Word", "-"), ("iText", "-"), ("", "-")],
)
def test_only_a_typesetter_is_taken_to_break_words(tmp_path, producer, hyphen):
    page = lines_at(600, ["They went to the coast by motor-", "cycle, whatever the long-", "term cost."])
    font = f"/Subtype/Type1/BaseFont/Helvetica/Producer({producer})"
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page], "/Info 3 0 R", font)) == [
        f"They went to the coast by motor{hyphen}cycle, whatever the long-term cost."
    ]


def test_a_browser_leaves_the_authors_hyphens_at_the_ends_of_lines(tmp_path, browser):
    words = ["re-|sign", "re-|cover", "part-|time", "two-|thirds", "ten-|day", "follow-|up"]
    written = [f"Nobody will resign over what the club has called its {word} plan." for word in words]
    html = "".join(f"<p>{text}".replace("|", "<br>") for text in written)
    assert paragraphs(printed(tmp_path, browser, html)) == [text.replace("|", "") for text in written]


@pytest.mark.parametrize("hyphen", ["-", "\u2010"])
def test_many_broken_words_show_that_a_producer_breaks_them(tmp_path, browser, hyphen):
    lines = "They climbed the moun=|tains by motor=|cycle and momentari=|ly saw the long-|term cost."
    html = lines.replace("=", hyphen).replace("|", "<br>")
    expected = lines.replace("=", "").replace("|", "")
    assert paragraphs(printed(tmp_path, browser, html)) == [expected]


def test_ligatures_that_ghostscript_has_moved(tmp_path):
    font = font_of("昀椀") + "/Producer(GPL Ghostscript)"
    path = write_pdf(tmp_path / "a.pdf", [at(72, "The proable")], "/Info 3 0 R", font)
    assert paragraphs(path) == ["The profile"]


def test_dashes_and_quotation_marks_that_ghostscript_has_folded(tmp_path):
    names = "/Encoding<</Differences[1/quotedblleft/quoteright/endash/quotedblright]>>"
    codes = "4 beginbfchar <01> <003C> <02> <0039> <03> <0033> <04> <003D> endbfchar"
    font = f"/Subtype/Type1/BaseFont/Times-Roman{names}/ToUnicode 7 0 R/Producer(GPL Ghostscript)"
    page = at(72, r"\001It\002s 3\0034 in 1989\004 if x <= 9.")
    path = write_pdf(tmp_path / "a.pdf", [page, codes], "/Info 3 0 R", font)
    assert paragraphs(path) == ["“It’s 3–4 in 1989” if x <= 9."]


def wrapped(tmp_path, text, producer):
    """With a line's end at each |."""
    font = f"/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/Producer({producer})"
    lines = f"They all said that it was the end of the {text} of the year and that it was time to go.".split(
        "|"
    )
    [found] = paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, lines)], "/Info 3 0 R", font))
    return found.removeprefix("They all said that it was the end of the ").partition(" of the year")[0]


@pytest.mark.parametrize(
    "word", ["bomb-|maker", "Fifty-|two", "ex-|colleague", "sister-|in-law", "part-|funded", "OS-|dependent"]
)
def test_a_typesetter_keeps_the_hyphen_of_a_compound(tmp_path, word):
    assert wrapped(tmp_path, word, "pdfTeX") == word.replace("|", "")


@pytest.mark.parametrize("word", ["some-|one", "short-|comings", "an-|other", "DIS-|CLAIMER", "Pow-|erMac"])
def test_a_typesetter_breaks_a_word_whose_halves_are_words(tmp_path, word):
    assert wrapped(tmp_path, word, "pdfTeX") == word.replace("-|", "")


def test_one_word_whose_halves_are_none_shows_that_words_are_broken(tmp_path):
    assert wrapped(tmp_path, "moun-|tains", "Microsoft Word") == "mountains"


def test_a_hyphen_that_could_change_the_meaning_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match=r"a\.pdf ends within 'resigned', which could be 're-signed'"):
        assert wrapped(tmp_path, "deal that was re-|signed", "pdfTeX") == "deal that was resigned"
    warnings.simplefilter("error")
    assert wrapped(tmp_path, "re-signed deal that was re-|signed", "pdfTeX").count("re-signed") == 2
    assert wrapped(tmp_path, "deal that was re-|signed", "Microsoft Word") == "deal that was re-signed"


def test_signs_that_converted_postscript_parts_only_by_room(tmp_path):
    page = "BT /F 11 Tf 72 600 Td (Of them )Tj 3 Tc (n=4s)Tj 0 Tc [270 (tayed.)] TJ ET"
    font = "/Subtype/Type1/BaseFont/Helvetica/Producer(GPL Ghostscript)"
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page], "/Info 3 0 R", font)) == ["Of them n = 4 stayed."]


def test_greek_that_ghostscript_names_as_latin_is_a_gap(tmp_path):
    page = lines_at(600, ["The angle ¹ is small in every one of the cases that were tried."])
    font = "/Subtype/Type1/BaseFont/LMMathItalic10/Encoding/WinAnsiEncoding/Producer(GPL Ghostscript 9.56)"
    [found] = paragraphs(write_pdf(tmp_path / "a.pdf", [page], "/Info 3 0 R", font))
    assert found.startswith("The angle […] is small")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("$1/2$", "1/2"),
        ("$2 3/4$", "2 3/4"),
        ("$sqrt(2)$", "√2"),
        ("$sqrt(1+2)$", "√(1+2)"),
        ("$2^3/4$", "[…]"),
    ],
)
def test_a_fraction_or_a_root_stays_in_its_sentence(tmp_path, formula, expected):
    typst.compile(f"{WHOLE} It took {formula} days. {WHOLE}".encode(), output=str(tmp_path / "a.pdf"))
    assert paragraphs(tmp_path / "a.pdf") == [f"{WHOLE} It took {expected} days. {WHOLE}"]


@pytest.mark.parametrize(
    ("drawn", "font", "expected"),
    [
        ("n a= 3 in 25bC", font_of("\u0338◦"), "n ≠ 3 in 25°C"),
        ("n 6= 3", "/Subtype/Type1/BaseFont/CMSY10/Encoding/WinAnsiEncoding", "n ≠ 3"),
        (
            "5 m",
            "/Subtype/Type1/BaseFont/StandardSymbolsPS/Encoding/WinAnsiEncoding/Producer(LibreOffice)",
            "5 μ",
        ),
    ],
    ids=["TeX", "its older fonts", "LibreOffice"],
)
def test_a_sign_is_read_as_it_is_drawn(tmp_path, drawn, font, expected):
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [at(72, drawn)], "/Info 3 0 R", font)) == [expected]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["The mean change in the treated group [-", "0.73] was larger than in the other group."], "[-0.73]"),
        (
            ["It was -1.5 in the first trial, and it was -", "2.1 in the second trial of the same drug."],
            "was -2.1",
        ),
        (
            ["Many of the boats stayed in the harbour -", "20 of them did so for the whole week."],
            "harbour - 20",
        ),
    ],
)
def test_a_minus_stays_with_its_figure(tmp_path, lines, joined):
    assert joined in paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, lines)]))[0]
