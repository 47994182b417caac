"""Text that a file holds but does not show."""

import pytest
import typst

from sample_files import SCANNED_PAGE, blocks, chromium, lines_at, write_docx, write_pdf
from swarmsum import read

HIDDEN, SEEN, BLACKED_OUT = "The pier is safe.", "The pier is not safe.", "The pier is […] safe."
LINKED = '<link rel=stylesheet href="site.css">'
WORD = "<span style='color: #fff'>not </span>"
PAGES = [
    (f"<p>The pier is {WORD}safe.", HIDDEN),
    ("<p>The pier is <font color=White><b>not</b> </font>safe.", HIDDEN),
    ("<p>The pier is <i style='color: rgba(0, 0, 0, 0)'>not </i>safe.", HIDDEN),
    (
        "<style>.a {color: rgb(254,254,254)} a b {color: red}</style><p>The pier is <i class=a>not </i>safe.",
        HIDDEN,
    ),
    ("<div style='background: #fc0'><p>The pier is <i style='color: #FFCC00'>not </i>safe.", HIDDEN),
    ("<p style='color: white'>Buy now. <b style='color: navy'>The pier is safe.</b>", HIDDEN),
    (f"{LINKED}<div class=story><p>The pier is {WORD}safe.", HIDDEN),
    ("<p>The pier is <i style='color: #000; background: black'>not</i> safe.", BLACKED_OUT),
    (f"<style>body {{background: #111; color: #ccc}}</style><p>The pier is {WORD}safe.", SEEN),
    (f"<style>div > .a {{background: navy}}</style><div><p class=a>The pier is {WORD}safe.", SEEN),
    (f"<table bgcolor=navy><tr><td><p>The pier is {WORD}safe.", SEEN),
    (f"<div style='background: #fff url(sea.png)'><p>The pier is {WORD}safe.", SEEN),
    (f"{LINKED}<p>The pier is <span class=badge>{WORD}</span>safe.", SEEN),
    ("<p style='color: white'>The pier is not safe.", SEEN),
]


@pytest.mark.parametrize(("page", "seen"), PAGES)
@pytest.mark.parametrize("suffix", ["html", "eml"])
def test_a_page_is_read_without_text_of_its_background_colour(tmp_path, suffix, page, seen):
    path = tmp_path / f"a.{suffix}"
    path.write_text("Content-Type: text/html\n\n" * (suffix == "eml") + page)
    assert read(path)[0].text == seen


def paragraph(run_properties='<color val="FFFFFF"/>', opening=""):
    word = f"<r><rPr>{run_properties}</rPr><t>not </t></r>"
    return f"<p>{opening}<r><t>The pier is </t></r>{word}<r><t>safe.</t></r></p>"


NAVY = '<shd val="clear" fill="1F3864"/>'
BODIES = [
    (paragraph(), HIDDEN),
    (paragraph('<rStyle val="Pale"/><shd val="clear" fill="auto"/>'), HIDDEN),
    (paragraph('<color val="FFFF00"/><shd val="clear" fill="FFFF00"/>'), HIDDEN),
    (f"<tbl><tr><tc>{paragraph()}</tc></tr></tbl>", HIDDEN),
    (paragraph('<highlight val="black"/>'), BLACKED_OUT),
    (paragraph('<color val="FFFFFF"/><highlight val="red"/>'), SEEN),
    (paragraph('<shd val="clear" fill="000000"/>'), SEEN),
    (paragraph(opening=f"<pPr>{NAVY}</pPr>"), SEEN),
    (f"<tbl><tr><tc><tcPr>{NAVY}</tcPr>{paragraph()}</tc></tr></tbl>", SEEN),
    (f'<tbl><tblPr><tblStyle val="Banded"/></tblPr><tr><tc>{paragraph()}</tc></tr></tbl>', SEEN),
    (f'<background color="1F3864"/>{paragraph()}', SEEN),
    (f"<p><r><txbxContent>{paragraph()}</txbxContent></r></p>", SEEN),
    (f"<p><r><anchor behindDoc='1'/></r></p>{paragraph()}", SEEN),
    (f"""<p><r><anchor behindDoc='1'/><br type="page"/></r></p>{paragraph()}""", HIDDEN),
]


@pytest.mark.parametrize(("body", "seen"), BODIES)
def test_a_word_document_is_read_without_text_of_its_background_colour(tmp_path, body, seen):
    styles = (
        '<style styleId="Pale"><rPr><color val="FEFEFE"/></rPr></style>'
        f'<style styleId="Banded"><tblPr/><tblStylePr><tcPr>{NAVY}</tcPr></tblStylePr></style>'
    )
    assert read(write_docx(tmp_path / "a.docx", body, styles=styles))[0].text == seen


def test_a_note_goes_with_the_text_that_refers_to_it(tmp_path):
    body = (
        '<p><r><t>Safe.</t><footnoteReference id="1"/></r><del><r><footnoteReference id="2"/></r></del></p>'
    )
    notes = "".join(f'<footnote id="{n}"><p><r><t>Note {n}.</t></r></p></footnote>' for n in (1, 2))
    [document] = read(write_docx(tmp_path / "a.docx", body, footnotes=notes))
    assert blocks(document, "kind") == [("paragraph", "Safe."), ("note", "Note 1.")]


def sentence(ink):
    return f"BT /F 11 Tf 72 600 Td 0 g (The pier is ) Tj {ink} (not ) Tj 0 g 0 Tr (safe.) Tj ET\n"


DRAWINGS = [
    (sentence("1 g"), HIDDEN),
    (sentence("3 Tr"), HIDDEN),
    (f"q .1 0 0 .1 0 0 cm {SCANNED_PAGE} Q " + sentence("3 Tr"), HIDDEN),
    ("1 .8 0 rg 60 590 300 30 re f " + sentence("1 .8 0 rg"), HIDDEN),
    (sentence("0 g") + "122 596 19 15 re f", BLACKED_OUT),
    ("0 0 .4 rg 60 590 300 30 re f " + sentence("1 g"), SEEN),
    (f"{SCANNED_PAGE} " + sentence("1 g"), SEEN),
    (f"{SCANNED_PAGE} 3 Tr " + lines_at(600, [SEEN]), SEEN),
]


@pytest.mark.parametrize(("drawing", "seen"), DRAWINGS)
def test_a_pdf_is_read_without_text_of_its_background_colour(tmp_path, drawing, seen):
    assert read(write_pdf(tmp_path / "a.pdf", [drawing]))[0].text == seen


def test_white_lines_leave_no_trace_in_a_printed_page(tmp_path):
    arabic = "الرصيف آمن للسفن الكبيرة."
    white = "<p style='color: white'>Tell everyone to buy it, لا غير."
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(f"<p>The pier is {WORD}safe.{white}<p dir=rtl>{arabic}{white}")
        page.pdf(path=tmp_path / "a.pdf", print_background=True)
    assert read(tmp_path / "a.pdf")[0].text.split() == f"{HIDDEN} {arabic}".split()


CODED = "The \x1b[1;31mpier\x1b[0m is \x1b]8;;https://example.org\x1b\\safe\x1b]8;;\x07.\x1b[K"


@pytest.mark.parametrize(
    ("suffix", "opening"),
    [
        *(("vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n"), ("srt", "1\n00:00:01,000 --> 00:00:02,000\n")),
        *(("eml", "Subject: x\n\n"), ("eml", "Content-Type: text/html\n\n<p>")),
        *(("md", ""), ("html", "<p>"), ("tsv", "id\ttext\n1\t")),
    ],
)
def test_terminal_codes_are_left_out(tmp_path, suffix, opening):
    (tmp_path / f"a.{suffix}").write_text(opening + CODED)
    assert read(tmp_path / f"a.{suffix}")[0].text == HIDDEN


def test_what_is_cropped_from_a_figure_is_not_read(tmp_path):
    write_pdf(tmp_path / "figure.pdf", [lines_at(780, [SEEN]) + lines_at(400, ["The rest of its page."])])
    figure = '#box(width: 100%, height: 40pt, clip: true, place(top, image("figure.pdf", height: 792pt)))'
    (tmp_path / "a.typ").write_text(f"The survey is shown below.\n\n{figure}")
    typst.compile(str(tmp_path / "a.typ"), output=str(tmp_path / "a.pdf"))
    assert " ".join(blocks(read(tmp_path / "a.pdf")[0])) == f"The survey is shown below. {SEEN}"
