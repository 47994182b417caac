"""PDF in scripts other than Latin."""

from unicodedata import normalize

import pytest
import typst

from pdf_samples import PROSE, VOWELLED, at, font_of, paragraphs
from sample_files import lines_at, printed, write_pdf
from swarmsum import InputError, read


def test_arabic_that_was_drawn_backwards_is_refused(tmp_path):
    font = font_of("مدرسةكبي")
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


def test_an_exponent_in_an_arabic_line(tmp_path, browser):
    page = browser.new_page()
    page.set_content("<p dir=rtl>بلغت الكمية <bdi>10<sup>6</sup></bdi> لتر من CO<sub>2</sub> في اليوم.")
    page.pdf(path=tmp_path / "a.pdf")
    assert paragraphs(tmp_path / "a.pdf") == ["بلغت الكمية 10⁶ لتر من CO₂ في اليوم."]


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


def test_chinese_has_no_spaces_at_its_line_ends_or_around_its_figures(tmp_path):
    font = font_of("河道全长公里")
    page = "BT /F 11 Tf 72 600 Td [(abcd) -300 (49) -300 (efabcd)] TJ ET " + at(72, "57efabcdef", 586)
    assert paragraphs(write_pdf(tmp_path / "a.pdf", [page], font=font)) == [
        "河道全长49公里河道全长57公里河道全长公里"
    ]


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
    path = write_pdf(tmp_path / "a.pdf", [page], font=font_of("주민명을"))
    assert paragraphs(path) == ["주민 300명을 주민 명을"]


def test_a_space_without_room_is_a_non_joiner_and_room_without_a_space_parts_words(tmp_path):
    page = "BT /F 11 Tf 72 600 Td [(edc ) 500 (ba) -140 (gf)] TJ ET"
    path = write_pdf(tmp_path / "a.pdf", [page], font=font_of("میرودما"))
    assert paragraphs(path) == ["ما می\u200cرود"]


@pytest.mark.parametrize("stray", ["Ā", "䐧", "═"])
def test_arabic_letters_with_the_codes_of_other_scripts_are_marked_or_refused(tmp_path, stray):
    font = font_of("مدرسة" + stray)
    path = write_pdf(tmp_path / "a.pdf", [lines_at(600, ["edcba " * 9 + "edfba"])], font=font)
    assert paragraphs(path) == ["مد[…]سة" + " مدرسة" * 9]
    with pytest.raises(InputError, match="garbled"):
        read(write_pdf(tmp_path / "a.pdf", [lines_at(600, ["edfba " * 3])], font=font))


def drawn(tmp_path, text):
    """With a line's end at each |."""
    letters = "".join(sorted({each for each in text if not each.isascii()}))
    codes = {ord(letter): f"\\{128 + index:o}" for index, letter in enumerate(letters)}
    page = lines_at(600, text.translate(codes).split("|"))
    return paragraphs(write_pdf(tmp_path / "a.pdf", [page], font=font_of(letters, "\x80")))


def test_a_radical_is_read_as_the_character_that_it_draws(tmp_path):
    assert drawn(tmp_path, "⻓江⼤桥的⽕⻋|⼀⽇通⾏。") == ["长江大桥的火车一日通行。"]


@pytest.mark.parametrize(
    "text",
    [
        "시의회는 월요일에 새로운 다리 계획|을 논의했다. "
        "주민들은 교통량이 늘었|다고 말했으며 시장과 시의회는 |"
        "다리 공사를 내년 봄이 지나고 2026|년에 시작한다.",
        "시의회는 월요일에 새로운 다리 계획을 |논의했다. "
        "주민들은 교통량이 늘었다고 |말했으며 시장과 시의회는 공사를 |"
        "내년에 시작한다.",
    ],
    ids=["anywhere", "at spaces"],
)
def test_korean_wraps_anywhere_or_only_at_spaces(tmp_path, text):
    assert drawn(tmp_path, text.replace(" |", "|")) == [text.replace("|", "")]


@pytest.mark.parametrize(
    "written",
    [
        "يتسع الملعب لـ18 ألف متفرج كما قالت الـBBC في لقاء بـمدريد أمس.",
        "تنقسم البلاد إلى عدة محافظات (وهي التي تسمى هناك|ولايات كبيرة ) وتنقسم كل واحدة منها إلى مدن.",
        "تحدث الكاتب عن ((القادمين من المجهول)) في كتابه الأخير.",
        "قال المتحدث في المؤتمر إن الاسم ليس اختصارا لعبارة "
        "World|Harbour Association ولا Union Mondiale des|Ports كما يظن كثير من الناس.",
    ],
    ids=["prefixes", "brackets over two lines", "doubled brackets", "Latin at both ends of a line"],
)
def test_an_arabic_sentence_keeps_its_signs(tmp_path, browser, written):
    html = f"<p dir=rtl>{written.replace('|', '<br>')}"
    assert paragraphs(printed(tmp_path, browser, html)) == [written.replace("|", " ")]


ARABIC = "كان فريقًا جيدًا جدًا، وقد عُرف دائماً بأنه قويٌّ في كل المباريات التي لعبها."


def test_typst_doubles_no_vowelled_letter_and_leaves_no_mark(tmp_path):
    source = f'#set text(lang: "ar", font: "Noto Sans Arabic")\n{ARABIC}#footnote[هذا ما قاله المدرب.]'
    typst.compile(source.encode(), output=str(tmp_path / "a.pdf"))
    assert normalize("NFC", paragraphs(tmp_path / "a.pdf")[0]) == normalize("NFC", ARABIC)


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_arabic_columns_may_run_either_way(tmp_path, browser, direction):
    written = [
        f"{word} {'اجتمع المجلس لمناقشة خطة الجسر الجديد فوق النهر. ' * 6}".strip()
        for word in ("أمس", "اليوم")
    ]
    html = f"<div dir={direction} style='columns: 2'>" + "".join(
        f"<p dir=rtl style='margin: 0 0 1em'>{e}" for e in written
    )
    assert " ".join(paragraphs(printed(tmp_path, browser, html))) == " ".join(written)


def test_typst_loses_no_letter_beside_one_of_the_same_glyph(tmp_path):
    written = "بدأ عمله في المملكة معلماٌ، وأعطاني موعدًا لإجراء شقٍّ في عمل آخر."
    typst.compile(
        f'#set text(lang: "ar", font: "DejaVu Sans")\n{written}'.encode(), output=str(tmp_path / "a.pdf")
    )
    assert normalize("NFC", paragraphs(tmp_path / "a.pdf")[0]) == normalize("NFC", written)
