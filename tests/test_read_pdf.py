"""PDF: paragraphs, running headers, Arabic, and the files that must be refused."""

from unicodedata import normalize

import pypdfium2
import pytest

from sample_files import EXAMPLES, SCANNED_PAGE, blocks, lines_at, printed, write_pdf
from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning

MIXED = (
    "وقالت شركة Blue Water (وهي المالكة) إن الإنتاج ارتفع 12.5% في عام ٢٠٢٤، "
    "ولا خوف من «الانقطاع» إن شاء الله."
)
VOWELLED = (
    "ذَهَبَ الطَّالِبُ إِلَى المَدْرَسَةِ فِي الصَّبَاحِ وَقَرَأَ كِتَابًا عَنْ تَارِيخِ المَدِينَةِ. "
    "وَلَمْ يَخْرُجِ السُّكَّانُ إِلَّا بَعْدَ ثَلَاثَةِ أَيَّامٍ، وَسَنُصْلِحُ الجِسْرَ قَرِيبًا إِنْ شَاءَ اللَّهُ."
)


def paragraphs(path):
    return read(path)[0].text.split("\n\n")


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


def arabic_font(letters):
    """A font that draws `letters` for the codes of a, b, c and so on."""
    glyphs = "".join(f"/uni{ord(letter):04X}" for letter in letters)
    widths = "500 " * 96
    encoding = f"/Encoding<</Differences[97{glyphs}]>>"
    return f"/Subtype/Type1/BaseFont/Helvetica/FirstChar 32/Widths[{widths}]{encoding}"


def test_arabic_that_was_drawn_backwards_is_refused(tmp_path):
    font = arabic_font("مدرسةكبي")
    right, backwards = "echgf edcba", "abcde fghce"
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, [right])], font=font)) == ["مدرسة كبيرة"]
    with pytest.raises(InputError, match="garbled"):
        read(write_pdf(tmp_path / "a.pdf", [lines_at(600, [backwards])], font=font))


@pytest.mark.parametrize("font", ["Noto Naskh Arabic", "Noto Sans Arabic", "DejaVu Sans"])
def test_vowel_marks_stay_on_their_letters_and_part_no_word(tmp_path, browser, font):
    page = browser.new_page()
    page.set_content(f"<p dir=rtl style=\"font-family: '{font}'\">{VOWELLED}")
    page.pdf(path=tmp_path / "a.pdf")
    assert normalize("NFC", read(tmp_path / "a.pdf")[0].text) == normalize("NFC", VOWELLED)


def test_a_latin_word_that_ends_an_arabic_sentence_on_a_line_of_its_own(tmp_path, browser):
    page = browser.new_page()
    page.set_content("<p dir=rtl>وصلت التبرعات إلى أهل المدينة من خلال<br>Example.org.")
    page.pdf(path=tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf")[0].text.split()[-2:] == ["خلال", "Example.org."]


def test_lines_in_either_direction_on_one_page(tmp_path, browser):
    lines = ["مردم نمی\u200cتوانستند ۱۲ خانه را ترک کنند.", "The word كتاب means a book."]
    page = browser.new_page()
    page.set_content(
        f"<body dir=rtl><p>المجلس <a style='position: relative'>لم</a> يقبل <s>كل</s> العرض.<p>{lines[0]}"
        f"<p dir=ltr>{lines[1]}"
    )
    page.pdf(path=tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf")[0].text.split() == " ".join(["المجلس لم يقبل العرض.", *lines]).split()


@pytest.mark.parametrize("code", ["\\014", ".", "7", " "])
def test_the_stroke_that_stretches_a_word_is_no_character(tmp_path, code):
    # LibreOffice gives it no letter, so that it comes as its number in the font.
    font = (
        "/Subtype/Type3/FontBBox[0 0 500 600]/FontMatrix[.001 0 0 .001 0 0]/ToUnicode 11 0 R/FirstChar 0"
        f"/Widths[{'500 ' * 128}]/Encoding<</Differences[12/x 32/x 46/x 55/x 97/y/y/y/y/y]>>"
        "/CharProcs<</y 7 0 R/x 9 0 R>>"
    )
    shapes = [f"500 0 0 0 500 {height} d1 0 0 500 {height} re f" for height in (600, 80)]
    letters = " ".join(f"<{ord(a):X}> <{ord(b):04X}>" for a, b in zip("edcba", "كبيرة", strict=True))
    streams = [lines_at(600, [f"abc{code}de"]), *shapes, f"5 beginbfchar {letters} endbfchar"]
    path = write_pdf(tmp_path / "a.pdf", streams, font=font)
    assert paragraphs(path) == ["كبيرة"]


def test_an_option_is_whole_and_a_roman_page_number_is_left_out(tmp_path):
    lines = ["To see where each of the values came from, use --", "track-origins=yes in the next run."]
    page = lines_at(600, lines) + lines_at(40, ["clxiv"])
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page])) == ["".join(lines)]


def test_a_range_that_a_line_breaks_keeps_its_hyphen(tmp_path):
    lines = ["All 23 of the boats in the harbour were out for 2-", "3 hours on the day of the storm."]
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [lines_at(600, lines)])) == ["".join(lines)]


def test_an_exponent_in_an_arabic_line(tmp_path, browser):
    page = browser.new_page()
    page.set_content("<p dir=rtl>بلغت الكمية <bdi>10<sup>6</sup></bdi> لتر من CO<sub>2</sub> في اليوم.")
    page.pdf(path=tmp_path / "a.pdf")
    assert paragraphs(tmp_path / "a.pdf") == ["بلغت الكمية 10⁶ لتر من CO₂ في اليوم."]


def test_a_font_without_letters_is_refused(tmp_path):
    font = arabic_font("\ue000\ue001\ue002")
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


PROSE = [
    "The river authority measured the depth of",
    "the channel at twelve stations between the",
    "mill and the sea. Silt had raised the bed by",
    "half a metre in the ten years since the last",
    "survey, and barges can no longer pass the",
    "mill at low water on any day of the year.",
]
WHOLE = " ".join(PROSE)


def typed(tmp_path, *pages, fields=("kind",)):
    return blocks(read(write_pdf(tmp_path / "a.pdf", pages))[0], *fields)


def across(*columns):
    """Columns that are drawn a row at a time, each as its left edge and its lines."""
    rows = range(max(len(lines) for _, lines in columns))
    return "".join(
        lines_at(600 - 14 * row, lines[row : row + 1], x=x) for row in rows for x, lines in columns
    )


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


def test_a_table_keeps_its_rows_and_their_numbers(tmp_path):
    page = across(
        (72, ["1", "2", "3"]), (120, ["North pier and its outer wall"] * 3), (320, ["40", "55", "70"])
    )
    assert typed(tmp_path, page)[1] == ("row", "| 2 | North pier and its outer wall | 55 |")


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
    "written",
    [
        "בשנים 2019-2021 עלה המחיר ב-12% בכל העיר.",
        "قال المدير [...] إن الرقم (+44800) يعمل (في الليل) فقط.",
        "اشترت الشركة طائرة A330 - 200 تعمل بنظام Windows 10/11 في الساعة GMT+3 كل يوم.",
        "قالت منظمة World Health Organization (WHO) إن الدالة f(x) تزيد.",
        "وقال الوزير “لن نتراجع” أمام شركة “Google” في كلمته.",
        "كانت النسبة < 5 في المدينة و > 9 في الريف، وكان الفرق p < 0.05 لمن عمره ≥ 18 سنة.",
        "نشر في مايو 2020 - Reuters هذا الخبر.",
    ],
)
def test_numbers_and_brackets_in_a_right_to_left_line(tmp_path, browser, written):
    assert paragraphs(printed(tmp_path, browser, f"<p dir=rtl>{written}")) == [written]


@pytest.mark.parametrize(("letters", "expected"), [("يبك ةسردمةر", "مدرسة كبيرة"), ("ةر يبك ةسرد", "[…]")])
def test_letters_that_are_given_to_the_wrong_glyphs_are_put_back_or_marked(tmp_path, letters, expected):
    run = "".join(
        f"/Span<</ActualText<FEFF{ord(letter):04X}>>>BDC {at(72 + 6 * place, code)} EMC "
        for place, (letter, code) in enumerate(zip(letters, "echgd edcba", strict=True))
    )
    assert read(write_pdf(tmp_path / "a.pdf", [run + lines_at(500, PROSE)]))[0].text.startswith(expected)


@pytest.mark.parametrize("style", ["width: 11em; text-align: justify", "letter-spacing: .2em"])
def test_room_between_words_or_letters_changes_nothing(tmp_path, browser, style):
    written = f"{WHOLE} Metropolitan Police representatives accompanied International Committee delegates."
    assert paragraphs(printed(tmp_path, browser, f"<p style='{style}'>{written}")) == [written]


def at(x, text, y=600, size=11):
    return lines_at(y, [text], size, x)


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


def test_chinese_has_no_spaces_at_its_line_ends_or_around_its_figures(tmp_path):
    font = arabic_font("河道全长公里")
    page = "BT /F 11 Tf 72 600 Td [(abcd) -300 (49) -300 (efabcd)] TJ ET " + at(72, "57efabcdef", 586)
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page], font=font)) == [
        "河道全长49公里河道全长57公里河道全长公里"
    ]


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


def test_ligatures_that_ghostscript_has_moved(tmp_path):
    font = arabic_font("昀椀") + "/Producer(GPL Ghostscript)"
    path = write_pdf(tmp_path / "a.pdf", [at(72, "The proable")], "/Info 3 0 R", font)
    assert paragraphs(path) == ["The profile"]


def test_a_sentence_is_not_joined_around_what_it_quotes(tmp_path):
    quoted = at(100, "No barge shall pass the mill", 570, 9)
    page = (
        at(72, "The old law of the river says that")
        + quoted
        + at(72, "which was repealed. " + WHOLE[:70], 530)
    )
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page]))[0] == "The old law of the river says that"


def test_vertical_text_is_refused(tmp_path):
    page = "".join(
        f"/Span<</ActualText<FEFF6CB3>>>BDC {at(300, 'a', 600 - 14 * row)} EMC " for row in range(30)
    )
    with pytest.raises(InputError, match=r"vertically set pages \(1\)"):
        read(write_pdf(tmp_path / "a.pdf", [page]))


@pytest.mark.parametrize(
    "written", ["नदी मंगलवार को उफान पर थी और किसानों की स्थिति बिगड़ गई।", "แม่น้ำล้นตลิ่งเมื่อวันอังคาร"]
)
def test_clusters_of_letters_are_whole(tmp_path, browser, written):
    assert paragraphs(printed(tmp_path, browser, written)) == [written]


def test_korean_has_no_space_between_a_figure_and_its_counter(tmp_path):
    page = "BT /F 11 Tf 72 600 Td [(ab 300) -250 (cd ab cd)] TJ ET"
    path = write_pdf(tmp_path / "a.pdf", [page], font=arabic_font("주민명을"))
    assert paragraphs(path) == ["주민 300명을 주민 명을"]


def test_a_space_without_room_is_a_non_joiner_and_room_without_a_space_parts_words(tmp_path):
    page = "BT /F 11 Tf 72 600 Td [(edc ) 500 (ba) -140 (gf)] TJ ET"
    path = write_pdf(tmp_path / "a.pdf", [page], font=arabic_font("میرودما"))
    assert paragraphs(path) == ["ما می\u200cرود"]


@pytest.mark.parametrize("stray", ["Ā", "䐧", "═"])
def test_arabic_letters_with_the_codes_of_other_scripts_are_marked_or_refused(tmp_path, stray):
    font = arabic_font("مدرسة" + stray)
    path = write_pdf(tmp_path / "a.pdf", [lines_at(600, ["edcba " * 9 + "edfba"])], font=font)
    assert paragraphs(path) == ["مد[…]سة" + " مدرسة" * 9]
    with pytest.raises(InputError, match="garbled"):
        read(write_pdf(tmp_path / "a.pdf", [lines_at(600, ["edfba " * 3])], font=font))


def test_dashes_and_quotation_marks_that_ghostscript_has_folded(tmp_path):
    names = "/Encoding<</Differences[1/quotedblleft/quoteright/endash/quotedblright]>>"
    codes = "4 beginbfchar <01> <003C> <02> <0039> <03> <0033> <04> <003D> endbfchar"
    font = f"/Subtype/Type1/BaseFont/Times-Roman{names}/ToUnicode 7 0 R/Producer(GPL Ghostscript)"
    page = at(72, r"\001It\002s 3\0034 in 1989\004 if x <= 9.")
    path = write_pdf(tmp_path / "a.pdf", [page, codes], "/Info 3 0 R", font)
    assert paragraphs(path) == ["“It’s 3–4 in 1989” if x <= 9."]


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
        ("The mayor{i} paid 450{ii} for x{i} of it.", "The mayor paid 450 for x^i of it."),
        (
            "<p dir=rtl>بني السد في عام 2020{1} في المدينة.{2} ثم هدم.",
            "بني السد في عام 2020 في المدينة. ثم هدم.",
        ),
    ],
    ids=["marks", "exponents", "either", "no marks", "roman", "arabic"],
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
