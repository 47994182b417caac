"""Printed pages whose text is not one plain flow: floats, drop capitals, lists, tables and transcripts."""

import pytest

from sample_files import blocks, lines_at, printed, write_pdf
from swarmsum import read

COUNCIL = (
    "The council met on Monday to discuss the plan for the new bridge over the river. Residents said that "
    "traffic had doubled since the old crossing was closed last year."
)
FERRY = (
    "The harbour master warned that the ferry could not run during the works. Shop owners asked for "
    "compensation for the months of lost trade. The mayor said that no money had been set aside for that "
    "purpose. A second meeting will be held in the town hall in June."
)
ARABIC = (
    "اجتمع المجلس يوم الاثنين لمناقشة خطة الجسر الجديد فوق النهر. وقال السكان إن حركة المرور تضاعفت منذ "
    "إغلاق المعبر القديم في العام الماضي. ووعد المهندسون بمسح كامل للقناة قبل الشتاء."
)
HEBREW = (
    "מועצת העיר התכנסה ביום שני כדי לדון בתוכנית לגשר החדש מעל הנהר. התושבים אמרו כי התנועה הוכפלה מאז "
    "שנסגר המעבר הישן בשנה שעברה. המהנדסים הבטיחו סקר מלא של התעלה לפני החורף."
)
PROSE = {"ltr": FERRY, "rtl": ARABIC}
QUOTES = {
    "ltr": "“We never saw it coming,” said the mayor of the town",
    "rtl": "لم نتوقع أن يحدث هذا أبدا كما قال رئيس البلدية في المدينة",
}


@pytest.fixture
def reread(tmp_path, browser):
    """The blocks of some HTML, once it is printed."""

    def reread(html, direction="ltr", style="", fields=()):
        page = f"<style>{style}</style><body dir={direction}>{html}"
        margin = dict.fromkeys(["top", "bottom", "left", "right"], "22mm")
        path = printed(tmp_path, browser, page, format="A4", margin=margin, print_background=True)
        return blocks(read(path)[0], *fields)

    return reread


@pytest.mark.parametrize("direction", PROSE)
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("style", ["margin: 10px; width: 35%", "margin: 4px; width: 50%"])
def test_a_pull_quote_takes_no_line_of_the_text(reread, direction, side, style):
    prose, quote = PROSE[direction], QUOTES[direction]
    html = f"<p>{prose}<div style='float: {side}; font-size: 20px; {style}'>{quote}</div><p>{prose} {prose}"
    assert sorted(reread(html, direction)) == sorted([prose, quote, f"{prose} {prose}"])


def test_a_float_of_one_line_is_no_part_of_the_first_sentence(reread):
    html = f"<p style='float: left; margin: 0 8px; font-size: 22px'>Never saw it coming<p>{FERRY}"
    assert reread(html, style="p { margin: 0 }") == ["Never saw it coming", FERRY]


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_sentence_stays_whole_around_a_picture(reread, side):
    picture = f"<div style='float: {side}; width: 45%; height: 50px; margin: 12px; background: gray'></div>"
    assert reread(f"<p>{ARABIC}{picture}<p>{ARABIC} {ARABIC}", "rtl") == [ARABIC, f"{ARABIC} {ARABIC}"]


@pytest.mark.parametrize("first", ["left", "right"])
@pytest.mark.parametrize("second", ["left", "right"])
def test_the_text_between_two_floats_keeps_its_order(reread, first, second):
    fact, quote = "Council tax will rise next April for every household in the town.", QUOTES["ltr"]
    box = f"<div style='float: {first}; width: 35%; margin: 0 14px; border: 1px solid'>{fact}</div>"
    pull = f"<div style='float: {second}; width: 35%; margin: 0 14px; font-size: 20px'>{quote}</div>"
    found = reread(f"<h1>Report</h1>{box}<p>{FERRY}<p>{COUNCIL}</p>{pull}<p>{FERRY}")
    assert found == [fact, quote, "Report", FERRY, COUNCIL, FERRY]


def in_columns(count, *texts):
    return f"<div style='columns: {count}'><p>{'<p>'.join(texts)}</div>"


@pytest.mark.parametrize("counts", [(2, 2), (2, 3), (3, 2), (3, 3)])
@pytest.mark.parametrize("style", ["", "div { text-align: justify } h2 { text-align: center }"])
def test_sets_of_columns_are_read_one_after_another(reread, counts, style):
    upper, lower = [COUNCIL, FERRY, FERRY, COUNCIL], [FERRY, COUNCIL]
    html = f"{in_columns(counts[0], *upper)}<h2>Dates</h2>{in_columns(counts[1], *lower)}"
    assert " ".join(reread(html, style=style)) == " ".join([*upper, "Dates", *lower])


def test_cards_are_read_after_the_columns_above_them(reread):
    names, upper = ["Fair", "Pool", "Bins"], [COUNCIL, FERRY, FERRY, COUNCIL]
    cards = "".join(f"<div style='flex: 1; padding: 10px'><h3>{name}</h3>{COUNCIL}</div>" for name in names)
    found = reread(f"{in_columns(3, *upper)}<div style='display: flex; gap: 20px'>{cards}</div>")
    assert " ".join(found) == " ".join([*upper, *(f"{name} {COUNCIL}" for name in names)])


INITIALS = {
    "two lines": "float: inline-start; font-size: 38px; line-height: 34px",
    "three lines": "float: inline-start; font-size: 52px; line-height: 50px",
    "four lines": "float: inline-start; font-size: 86px; line-height: 68px; padding: 0 6px",
    "sunk": "initial-letter: 3",
    "raised": "font-size: 3em",
}


@pytest.mark.parametrize("initial", INITIALS)
def test_a_drop_capital_opens_its_paragraph(reread, initial):
    openings = ["Never again.", "“Never again.”", "A flood came.", "About time.", "I was there.", "It rose."]
    written = [f"{opening} {FERRY} {COUNCIL}" for opening in openings]
    found = reread("<p>" + "<p>".join(written), style=f"p::first-letter {{ {INITIALS[initial]} }}")
    assert " ".join(found) == " ".join(written)
    assert all(text.endswith(".") for text in found)


@pytest.mark.parametrize("initial", INITIALS)
def test_a_drop_capital_on_the_right(reread, initial):
    written = f"{HEBREW} {HEBREW}"
    style = f"p + p::first-letter {{ {INITIALS[initial]} }}"
    assert reread(f"<p>{HEBREW}<p>{written}", "rtl", style) == [HEBREW, written]


def test_drop_capitals_in_columns_keep_to_their_own(reread):
    style = f"div {{ columns: 2 }} p::first-letter {{ {INITIALS['two lines']} }}"
    assert " ".join(reread(f"<div><p>{FERRY}<p>{FERRY}", style=style)) == f"{FERRY} {FERRY}"


def test_a_large_label_is_no_part_of_a_word(tmp_path):
    page = lines_at(586, ["Q"], size=30, x=46) + lines_at(600, ["Why did the ferry stop", "in the winter?"])
    assert read(write_pdf(tmp_path / "a.pdf", [page]))[0].text == "Q Why did the ferry stop in the winter?"


ITEMS = {
    "ltr": ["to close the Leeds office", "not to renew the lease", COUNCIL[:-1], "costs fell", "Two left"],
    "rtl": ["إغلاق مكتب المدينة", "عدم تجديد العقد", ARABIC[:-1], "خفض التكاليف", "استقال مديران"],
}


@pytest.mark.parametrize("direction", ITEMS)
@pytest.mark.parametrize("style", ["", "ul { list-style-position: inside }"])
def test_items_with_drawn_bullets_stay_apart(reread, direction, style):
    prose, items = PROSE[direction], ITEMS[direction]
    html = "<ul><li>{}<ul><li>{}<li>{}<ul><li>{}</ul></ul><li>{}</ul>".format(*items)
    assert reread(f"<p>{prose}{html}<p>{prose}", direction, style, ["kind"]) == [
        ("paragraph", prose),
        *(("item", item) for item in items),
        ("paragraph", prose),
    ]


def test_what_follows_a_list_is_no_part_of_its_last_item(reread):
    rest = f"and so it ended. {FERRY}"
    assert reread(f"<ul><li>to sell<li>to leave</ul>{rest}") == ["to sell", "to leave", rest]


@pytest.mark.parametrize(("kind", "markers"), [("a", "abcde"), ("i", ["i", "ii", "iii", "iv", "v"])])
def test_lettered_items_stay_apart(reread, kind, markers):
    items = [f"{marker}. {item}" for marker, item in zip(markers, ITEMS["ltr"], strict=True)]
    assert reread(f"We chose:<ol type={kind}><li>" + "<li>".join(ITEMS["ltr"])) == ["We chose:", *items]


ROOF = "The roof is leaking above the main hall and needs urgent repair before winter"
BUILDERS = "Get three quotes from local builders and report back to the board in May"
TABLES = {
    "all wrap": [
        ["Item", "Action", "Owner"],
        [ROOF, BUILDERS, "Ann Lee"],
        ["The car park is too small for staff and visitors", "No extension this year", "Bob Ray"],
    ],
    "prose": [["Topic", "Finding"], ["Roof", COUNCIL], [COUNCIL, FERRY], [ROOF, "none"]],
    "empty cells": [
        ["Name of the site", "What was found there", "Cost in 2024", "Next step"],
        ["Leeds", ROOF, "1,200", "Ask Bob Ray"],
        ["York and North Riding", "", "300", BUILDERS],
        ["Hull", "fine", "", ""],
    ],
    "rtl": [
        ["البند", "الإجراء", "المسؤول"],
        [ARABIC[:59], "طلب ثلاثة عروض من البنائين المحليين وتقديم تقرير إلى المجلس في مايو", "أحمد علي"],
        ["موقف السيارات صغير جدا على الموظفين والزوار في أوقات الذروة", ARABIC[61:135], "سارة حسن"],
    ],
}
BORDERED = "table { border-collapse: collapse } td { border: 1px solid; padding: 4px }"


def table(rows):
    return "<table width=100%>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def as_read(rows):
    return [" ".join(f"| {' | '.join(row)} |".split()) for row in rows]


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("style", [BORDERED, "td { padding: 6px; vertical-align: top }", ""])
def test_cells_that_wrap_are_whole(reread, name, style):
    direction = "rtl" if name == "rtl" else "ltr"
    prose, rows = PROSE[direction], TABLES[name]
    assert reread(f"<p>{prose}</p>{table(rows)}<p>{prose}", direction, style) == [
        prose,
        *as_read(rows),
        prose,
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [[ROOF, BUILDERS, "Ann Lee"]],
        [["1", FERRY], ["2", COUNCIL], ["3", FERRY]],
        [[f"Site {number}", ROOF, BUILDERS] for number in range(45)],
    ],
    ids=["one row", "numbered", "several pages"],
)
def test_a_bordered_table_of_any_length(reread, rows):
    style = BORDERED + "tr { break-inside: avoid }"
    assert reread(f"<p>{FERRY}</p>{table(rows)}", style=style) == [FERRY, *as_read(rows)]


def test_a_row_that_a_page_cuts_is_whole(reread):
    rows = [
        ["Roof", ROOF, BUILDERS],
        ["Ferry", FERRY.lower().capitalize(), COUNCIL],
        ["Hall", ROOF, BUILDERS],
    ]
    assert reread(f"<div style='height: 225mm'></div>{table(rows)}", style=BORDERED) == as_read(rows)


def test_a_table_that_lays_out_paragraphs_and_lists_gives_them(reread):
    rows = [["Roof", "<ul><li>mend the tiles<li>clear the gutter</ul>"], ["Hall", f"<p>{COUNCIL}<p>{FERRY}"]]
    expected = ["Roof", "mend the tiles", "clear the gutter", "Hall", COUNCIL, FERRY]
    assert reread(table(rows), style=BORDERED) == expected


@pytest.mark.parametrize(
    ("rest", "space"), [("and then", " "), ("today.", " "), ("(new)", " "), ("a/b and", ""), ("a.html", "")]
)
def test_an_address_that_ends_a_line_takes_only_its_own_rest(tmp_path, rest, space):
    path = write_pdf(tmp_path / "a.pdf", [lines_at(600, ["Please see https://x.example/", rest])])
    assert read(path)[0].text == f"Please see https://x.example/{space}{rest}"


TURNS = {
    "ltr": [
        ("Ann Lee", "We should close the Leeds office"),
        ("Bob", FERRY),
        ("Ann Lee", "yes"),
        ("Bob", "The harbour master warned that the ferry could not run during the works this year or"),
        ("Ann Lee", "I agree with that and I think that the board should hear of it before the end of May."),
        ("SPEAKER 2", "Fine."),
    ],
    "rtl": [("أحمد", "يجب إغلاق المكتب"), ("سارة", ARABIC[:-1]), ("أحمد", "نعم"), ("سارة", "هل نبدأ غدا؟")],
}


@pytest.mark.parametrize("direction", TURNS)
@pytest.mark.parametrize("form", ["<p>{}</p>", "{}<br>"])
def test_each_turn_of_a_transcript_is_a_block(reread, direction, form):
    html = "".join(form.format(f"{name}: {words}") for name, words in TURNS[direction])
    assert reread(html, direction, fields=["speaker"]) == TURNS[direction]


@pytest.mark.parametrize("direction", TURNS)
@pytest.mark.parametrize("form", ["{} 0:12<br>{}<br>", "<p><b>{}</b> &nbsp; &nbsp; 0:12<br>{}"])
def test_a_name_and_a_time_may_stand_above_a_turn(reread, direction, form):
    html = "".join(form.format(*turn) for turn in TURNS[direction])
    expected = [(name, "0:12", words) for name, words in TURNS[direction]]
    assert reread(html, direction, fields=["speaker", "time"]) == expected


@pytest.mark.parametrize(
    ("direction", "names", "words"),
    [
        ("ltr", ["Nair, Priya (Finance)", "Jan van der Berg"], COUNCIL),
        ("ltr", ["Speaker 1", "Speaker 2"], "yes, we will."),
        ("rtl", ["سارة خالد (المالية)", "عبد الله بن سعيد"], "إذن نؤجل الإطلاق إلى الثلاثاء."),
    ],
    ids=["directory", "numbered", "Arabic"],
)
@pytest.mark.parametrize("form", ["<p>{} {}<br>{}", "<p>{} <span style='margin: 3em'>{}</span><br>{}"])
@pytest.mark.parametrize("count", [3, 60])
def test_no_name_and_time_is_lost_or_joined_to_its_turn(reread, direction, names, words, form, count):
    turns = [(names[number % 2], f"1:{number:02}:15", words) for number in range(count)]
    html = "".join(form.format(*turn) for turn in turns)
    assert reread(html, direction, "p { break-inside: avoid }", ["speaker", "time"]) == turns


def test_a_box_says_whether_it_is_ticked(reread):
    html = "<input type=checkbox checked> The site is safe.<br><input type=checkbox> The site has asbestos."
    assert reread(f"<p>{FERRY}<p>{html}") == [FERRY, "☒ The site is safe.", "☐ The site has asbestos."]


def test_narrow_cells_with_borders_are_a_table(reread):
    rows = [["Year", "Sales", "Cost"], ["2023", "1 200", "300"], ["2024", "", "400"]]
    assert reread(table(rows).replace(" width=100%", ""), style=BORDERED) == as_read(rows)


def test_a_large_figure_opens_the_words_under_it(reread):
    tiles = {
        "42%": "of customers renewed their contract this year",
        "7%": "of orders were returned within a month",
    }
    html = "".join(
        f"<div style='width: 12em'><div style='font-size: 40px'>{k}</div>{v}</div>" for k, v in tiles.items()
    )
    assert reread(f"<div style='display: flex; gap: 40px'>{html}</div>") == list(map(" ".join, tiles.items()))


def test_short_lines_without_bullets_stay_apart(reread):
    plans = ["Hire two engineers", "Open on Saturdays", "Close the shop"]
    assert reread(f"<p>{'<br>'.join(plans)}<p>{COUNCIL}") == [*plans, COUNCIL]


def test_a_total_is_no_part_of_the_row_above(reread):
    rows = (
        "<tr><th>Item<th>Price<th>Total"
        "<tr><td style='width: 12em'>Replacement of the boiler pump and of its valves<td>450.00<td>450.00"
        "<tr><td>Call-out fee<td>60.00<td><tr><td><td>Total due<td>450.00"
    )
    assert reread(f"<table cellpadding=2 width=100%>{rows}</table>")[-2:] == [
        "| Call-out fee | 60.00 | |",
        "| | Total due | 450.00 |",
    ]


def test_a_first_line_whose_figure_counts_no_pages_is_no_header(tmp_path):
    def letter(first, number):
        return lines_at(740, [first]) + lines_at(600, [f"We wrote to you about this {number}."])

    times = ["once", "twice", "often"]
    for firsts, are_kept in (
        ([f"You owe {n} euros." for n in (120, 450, 75)], True),
        ([f"Report {n} of the board" for n in (7, 8, 9)], False),
    ):
        [document] = read(write_pdf(tmp_path / "a.pdf", list(map(letter, firsts, times))))
        assert [each in document.text for each in firsts] == [are_kept] * 3
