"""PDF: paragraphs, columns and tables, and the files that must be refused."""

from unicodedata import normalize

import pypdfium2
import pytest

from pdf_samples import PROSE, VOWELLED, WHOLE, across, at, font_of, paragraphs, typed
from sample_files import EXAMPLES, SCANNED_PAGE, blocks, lines_at, printed, write_pdf
from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning

MIXED = (
    "وقالت شركة Blue Water (وهي المالكة) إن الإنتاج ارتفع 12.5% في عام ٢٠٢٤، "
    "ولا خوف من «الانقطاع» إن شاء الله."
)


@pytest.mark.parametrize(
    ("language", "style"),
    [
        ("en", "font-family: serif; columns: 2; column-fill: auto"),
        ("ar", "font-family: 'Noto Naskh Arabic'"),
        ("ar", "font-family: 'Noto Naskh Arabic'; columns: 2; column-fill: auto; text-align: justify"),
        ("ar", "font-family: 'DejaVu Sans'"),
    ],
)
def test_a_printed_page_reads_as_it_was_written(tmp_path, browser, language, style):
    articles = [path.read_text(encoding="utf-8") for path in sorted((EXAMPLES / language).iterdir())]
    written = "\n".join([*articles, MIXED] if language == "ar" else articles)
    direction = "rtl" if language == "ar" else "ltr"
    page = browser.new_page()
    page.set_content(
        f'<html dir="{direction}"><title>A running header</title><div style="{style}">'
        + "".join(f"<p>{text}</p>" for text in written.splitlines() if text)
    )
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "2cm")
    page.pdf(path=tmp_path / "a.pdf", format="A5", margin=margin, display_header_footer=True)
    assert read(tmp_path / "a.pdf")[0].text.split() == written.split()


def test_a_font_without_letters_is_refused(tmp_path):
    font = font_of("\ue000\ue001\ue002")
    with pytest.raises(InputError, match="garbled"):
        read(write_pdf(tmp_path / "a.pdf", [lines_at(600, ["abc cab bca"])], font=font))


def test_scanned_pages_are_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.pdf .*scanned"):
        read(write_pdf(tmp_path / "a.pdf", [SCANNED_PAGE]))
    with pytest.warns(SkippedInputWarning, match=r"scanned pages \(2\)"):
        assert paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, ["Typed."]), SCANNED_PAGE])) == [
            "Typed."
        ]


def test_encrypted_and_corrupt_files_are_named(tmp_path):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    path = write_pdf(tmp_path / "a.pdf", [lines_at(600, ["Secret."])], trailer=lock)
    with pytest.raises(InputError, match=r"a\.pdf is encrypted"):
        read(path)
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(InputError, match=r"a\.pdf is corrupt"):
        read(path)


def test_a_pdf_is_known_by_its_content(tmp_path):
    assert paragraphs(write_pdf(tmp_path / "2024.00001", [lines_at(600, ["Some words."])])) == ["Some words."]


NUMBERS = [str(number) for number in range(8, 14)]
LAYOUTS = {
    "columns by row": across((72, PROSE[:3]), (320, PROSE[3:])),
    "right column first": lines_at(600, PROSE[3:], x=320) + lines_at(600, PROSE[:3]),
    "numbered lines": across((40, NUMBERS), (72, PROSE)),
    "numbers on the right, drawn last": lines_at(600, PROSE) + lines_at(600, NUMBERS, x=400),
    "slanted watermark": lines_at(600, PROSE[:2])
    + "BT /F 60 Tf .7 .7 -.7 .7 100 500 Tm (DRAFT) Tj ET\n"
    + lines_at(572, PROSE[2:]),
    "level watermark": lines_at(600, PROSE[:2]) + lines_at(550, ["COPY"], size=60) + lines_at(572, PROSE[2:]),
    "invisible text": lines_at(600, PROSE) + "3 Tr " + lines_at(400, ["Nobody sees this line."]),
    "struck line": lines_at(600, PROSE) + lines_at(400, ["It was withdrawn."]) + "70 403 100 .6 re f",
    "underlined": lines_at(600, PROSE) + "72 598 100 .6 re f",
    "page on its side": "0 1 -1 0 700 0 cm " + lines_at(600, PROSE),
    "page upside down": "-1 0 0 -1 612 792 cm " + lines_at(600, PROSE).replace(" the ", " ) Tj (the "),
    "drop capital": lines_at(586, ["T"], size=30, x=52) + lines_at(600, [PROSE[0][1:], *PROSE[1:]]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_changes_nothing(tmp_path, layout):
    assert typed(tmp_path, LAYOUTS[layout]) == [("paragraph", WHOLE)]


def test_a_table_keeps_its_rows_and_their_numbers(tmp_path):
    page = across(
        (72, ["1", "2", "3"]), (120, ["North pier and its outer wall"] * 3), (320, ["40", "55", "70"])
    )
    assert typed(tmp_path, page)[1] == ("row", "| 2 | North pier and its outer wall | 55 |")


@pytest.mark.parametrize(
    ("makers", "opening", "is_dated"),
    [
        ("", "A survey", True),
        ("/Creator(anonymous)/Producer(ReportLab PDF Library)", "A survey", True),
        ("/Creator(Microsoft Word)/Producer(Microsoft Word)", "A survey of 2024", False),
        ("/Producer(LibreOffice 7.4)", "5 January 2024", False),
        ("/Producer(Microsoft: Print To PDF)", "A survey", False),
        ("/Creator(TeX)", "March 5, 2024", True),
        ("/Creator(Writer)", "Le 5 mars 2024", True),
        ("/Creator(Writer)", "Issued 2024-03-05", True),
    ],
)
def test_the_day_of_an_export_is_a_date_only_if_it_is_printed(tmp_path, makers, opening, is_dated):
    # The font's object doubles as the properties.
    font = f"/Subtype/Type1/BaseFont/Helvetica{makers}/CreationDate(D:20240305)"
    path = write_pdf(tmp_path / "a.pdf", [lines_at(600, [opening, "", *PROSE])], "/Info 3 0 R", font)
    assert str(read(path)[0].date) == ("2024-03-05" if is_dated else "None")


def test_what_a_browser_draws_last_is_read_in_its_place(tmp_path, browser):
    page = browser.new_page()
    page.set_content(
        f"""<style>sup, sub, a, .box {{ position: relative }} em {{ opacity: .9 }}</style><p>{WHOLE}
        <p>It held 10<sup>6</sup> t of CO<sub>2</sub>, and they did <em>not</em> see <a href="#">{WHOLE}</a>
        <p class=box>The second bid was <math><mfrac><mn>3</mn><mn>4</mn></mfrac></math> as dear.<p>{WHOLE}"""
    )
    page.pdf(path=tmp_path / "a.pdf")
    assert paragraphs(tmp_path / "a.pdf") == [
        WHOLE,
        f"It held 10⁶ t of CO₂, and they did not see {WHOLE}",
        "The second bid was 3/4 as dear.",
        WHOLE,
    ]


def test_a_printed_report_keeps_its_structure(tmp_path, browser):
    page = browser.new_page()
    page.set_content(
        f"""<title>Harbour survey</title><h1>Depth</h1><p>{WHOLE}</p>
        <p>It held 10<sup>6</sup> m<sup>3</sup> of mud and CO<sub>2</sub>.<sup>4</sup>
        It cost <s>40</s>55.</p>
        <h4>Steps</h4><ol><li>Dredge it.<li>Measure it.</ol><pre>if low:\n    dredge()</pre>"""
    )
    page.pdf(path=tmp_path / "a.pdf", outline=True, tagged=True)
    [document] = read(tmp_path / "a.pdf")
    assert document.title == "Harbour survey"
    assert blocks(document, "kind", "level") == [
        *(("heading", 1, "Depth"), ("paragraph", 0, WHOLE)),
        ("paragraph", 0, "It held 10⁶ m³ of mud and CO₂. It cost 55."),
        *(("heading", 2, "Steps"), ("item", 0, "1. Dredge it."), ("item", 0, "2. Measure it.")),
        ("code", 0, "if low:\n    dredge()"),
    ]


def imposed(path, angle):
    """Its first page as a form, shrunk and turned, on a sheet."""
    source, sheets = pypdfium2.PdfDocument(path), pypdfium2.PdfDocument.new()
    form = source.page_as_xobject(0, sheets).as_pageobject()
    form.transform(pypdfium2.PdfMatrix().scale(0.7, 0.7).rotate(angle).translate(600, 600))
    sheet = sheets.new_page(1200, 1200)
    sheet.insert_obj(form)
    sheet.gen_content()
    sheets.save(path.with_name("sheet.pdf"))
    return path.with_name("sheet.pdf")


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<p dir=rtl style='font-family: Noto Naskh Arabic'>{VOWELLED}", VOWELLED),
        (
            "<p>They <s>took it, and </s>left it to <b style='background: black'>Ann</b> in the end.",
            "They left it to […] in the end.",
        ),
        (
            "<p dir=rtl>كانت النسبة < 5 في المدينة و > 9 في الريف.",
            "كانت النسبة < 5 في المدينة و > 9 في الريف.",
        ),
    ],
    ids=["vowels", "unseen", "signs"],
)
def test_a_page_reads_the_same_when_it_is_turned_and_set_on_a_sheet(tmp_path, browser, html, expected, angle):
    [text] = paragraphs(imposed(printed(tmp_path, browser, html, print_background=True), angle))
    assert normalize("NFC", text) == normalize("NFC", expected)


@pytest.mark.parametrize(
    ("before", "after", "fee"),
    [
        ("", "1 g 122 597 13 12 re f 0 g " + at(122.2, "55"), "55"),
        (".3 g ", "0 g 122 597 13 12 re f", "[…]"),
        ("1 g 122 597 13 12 re f 0 g ", "", "40"),
        ("", "q 75 0 0 .5 60 603 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI Q", None),
    ],
    ids=["painted over", "blacked out", "on a ground", "struck by a picture"],
)
def test_text_that_is_covered_is_not_quoted(tmp_path, before, after, fee):
    path = write_pdf(tmp_path / "a.pdf", [before + at(72, "The fee is 40 euros a year.") + after])
    assert paragraphs(path) == [f"The fee is {fee} euros a year." if fee else "euros a year."]


def test_what_is_typed_into_a_form_is_read(tmp_path):
    # The second page's contents double as the field's appearance.
    path = write_pdf(tmp_path / "a.pdf", [at(72, "The fee is"), at(122, "40 euros.")])
    box = "[0 0 612 792]"
    field = f"/Annots[<</Subtype/Widget/Rect{box}/AP<</N 7 0 R>>>>]/Contents 5"
    form = f"/Subtype/Form/BBox{box}/Resources<</Font<</F 3 0 R>>>>/Length"
    first, second = (
        path.read_text().replace("/Contents 5", field).replace("/Contents 7 0 R", "").split("7 0 obj")
    )
    path.write_text(f"{first}7 0 obj{second.replace('/Length', form)}")
    assert paragraphs(path) == ["The fee is 40 euros."]


@pytest.mark.parametrize(
    "page", [f"{SCANNED_PAGE} {at(400, 'Exhibit 12', 20)}", "9 9 m 14 19 l 19 9 l f " * 200]
)
def test_a_scan_with_a_typed_number_and_a_page_of_outlines_are_named(tmp_path, page):
    with pytest.warns(SkippedInputWarning, match=r"scanned pages \(2\)"):
        read(write_pdf(tmp_path / "a.pdf", [lines_at(600, PROSE), page]))


def test_a_sentence_is_not_joined_around_what_it_quotes(tmp_path):
    quoted = at(100, "No barge shall pass the mill", 570, 9)
    page = (
        at(72, "The old law of the river says that")
        + quoted
        + at(72, "which was repealed. " + WHOLE[:70], 530)
    )
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page]))[0] == "The old law of the river says that"


@pytest.mark.parametrize(
    ("displayed", "expected"),
    [
        ("<math display=block><mi>d</mi><mo>=</mo><mfrac><mi>a</mi><mn>2</mn></mfrac><mo>,</math>", "[…],"),
        ("<center>a = 1<br>b = 2</center>", "a = 1 b = 2"),
        ("<table align=center><td>n = 20<br>(60%)<td>n = 21<br>(40%)</table>", "n = 20 (60%) n = 21 (40%)"),
    ],
    ids=["fraction", "plain lines", "table"],
)
def test_a_displayed_formula_is_a_gap_only_if_it_is_stacked(tmp_path, browser, displayed, expected):
    path = printed(tmp_path, browser, f"{WHOLE} The depth is {displayed} as the survey shows.")
    assert " ".join(paragraphs(path)) == f"{WHOLE} The depth is {expected} as the survey shows."


LEDGER = [
    ["", "Opening balance", "Debit", "Credit", "Note"],
    ["North pier", "1,200", "40", "", "paid"],
    ["South pier", "", "", "55", "late"],
    ["West quay", "", "", "", ""],
    ["", "", "12.5", "8", "open"],
    ["Old harbour wall and the long outer breakwater beside the light", "15", "", "3", " ".join(PROSE[:2])],
    ["Total", "1,215", "52.5", "66", ""],
]


@pytest.mark.parametrize(
    "style",
    [
        "td, th { padding: 6pt }",
        "td, th { padding: 3pt }",
        "td, th { padding: 6pt; text-align: left; vertical-align: top } td + td { text-align: right }",
        "td, th { padding: 3pt; border: 1px solid } td:nth-child(4) { text-align: right }",
    ],
)
def test_a_row_stays_true_to_its_header(tmp_path, browser, style):
    head, *body = LEDGER
    rows = "".join("<tr><td>" + "<td>".join(row) for row in body)
    page = browser.new_page()
    page.set_content(
        f"<style>{style}</style><p>{WHOLE}<p>See below.<table width=100% cellspacing=0>"
        f"<th>{'<th>'.join(head)}{rows}</table><p>That is all.<p>{WHOLE}"
    )
    page.pdf(path=tmp_path / "a.pdf")
    found = blocks(read(tmp_path / "a.pdf")[0])
    assert [[cell.strip() for cell in row.split("|")[1:-1]] for row in found[2:-2]] == LEDGER
    assert found[1::9] == ["See below.", WHOLE]


def test_a_line_that_a_long_word_has_left_short_ends_no_paragraph(tmp_path):
    lines = [
        "The mayor and his wife met the",
        "two officers of the",
        "Internationalization Committee",
        "at noon.",
    ]
    assert typed(tmp_path, lines_at(600, lines), fields=()) == [" ".join(lines)]
