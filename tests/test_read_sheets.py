"""XLSX and ODS."""

import datetime
import zipfile

import pytest

from sample_files import ods_row, write_ods, write_workbook
from swarmsum import InputError, read
from swarmsum.readers import SkippedInputWarning

TEXTS = ["It boils fast, and the handle stays cool.", "The lid sticks every time.", "Très bien.\nWe use two."]


def texts(documents):
    return [document.text for document in documents]


def test_every_visible_sheet_is_read_or_named(tmp_path):
    day = datetime.date(2024, 3, 12)
    path = write_workbook(
        tmp_path / "a.xlsx",
        spring=[[], ["Reviews"], [], ["id", "date", "review"], [1, day, TEXTS[0]], [2, day, TEXTS[1]]],
        hidden=[["review"], ["Not to be seen."]],
        totals=[["id", "stars"], [1, 5], [2, 4]],
        autumn=[[TEXTS[2]]],
    )
    with pytest.warns(SkippedInputWarning, match="a.xlsx:totals"):
        documents = read(path)
    assert texts(documents) == TEXTS
    assert documents[0].name.endswith("a.xlsx:spring:5")
    assert (documents[0].metadata["id"], documents[0].date) == ("1", day)


def test_a_stray_cell_far_from_the_table_is_refused(tmp_path):
    rows = [["review"], *[[]] * 5000, {"XFD": "stray"}]
    with pytest.raises(InputError, match="over the limit of 10,000,000 cells"):
        read(write_workbook(tmp_path / "a.xlsx", one=rows))


def test_one_long_text_in_very_many_cells_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'word ' * 20_000}</t></si></sst>")
        archive.writestr("xl/workbook.xml", '<workbook><sheet name="One" id="1"/></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", '<links><link Id="1" Target="one.xml"/></links>')
        archive.writestr("xl/one.xml", "<row>" + '<c t="s"><v>0</v></c>' * 5000 + "</row>")
    with pytest.raises(InputError, match="unpacks to over the limit"):
        read(tmp_path / "a.xlsx")


def test_an_open_document_sheet_is_read_unless_it_repeats_without_end(tmp_path):
    assert texts(read(write_ods(tmp_path / "a.ods", ods_row("review") + ods_row(TEXTS[0])))) == TEXTS[:1]
    for row in (ods_row("Fine.", 90_000, 1000), ods_row("Fine. " * 10_000, 100_000)):
        with pytest.raises(InputError, match="over the limit"):
            read(write_ods(tmp_path / "a.ods", row))


COVER = [["Customer survey"], [], ["Prepared by", "Harbour office"], ["These are the answers of the spring."]]


def test_a_cover_sheet_is_no_document(tmp_path):
    answers = [["id", "review"], *enumerate(TEXTS)]
    assert texts(read(write_workbook(tmp_path / "a.xlsx", answers=answers, README=COVER))) == TEXTS
    with pytest.warns(SkippedInputWarning, match="a.xlsx:first looks like a cover sheet"):
        assert texts(read(write_workbook(tmp_path / "a.xlsx", first=COVER, answers=answers))) == TEXTS
    assert COVER[-1][0] in texts(read(write_workbook(tmp_path / "a.xlsx", cover=COVER)))


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    import openpyxl
    from openpyxl.cell.rich_text import CellRichText, TextBlock
    from openpyxl.cell.text import InlineFont
    from openpyxl.styles import Font, PatternFill

    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.append([])
    sheet.append([None, "id", "comment", "review"])
    for number in range(3, 9):
        sheet.append([None, number, "For our eyes only.", f"This is row {number}."])
    sheet.column_dimensions["C"].hidden = sheet.row_dimensions[4].hidden = True
    sheet["D5"].font = Font(strike=True)
    sheet["D6"].font = sheet["D7"].font = Font(color="FFFFFF")
    sheet["D7"].fill = PatternFill("solid", fgColor="1F3864")
    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    sheet["D8"] = CellRichText(
        "It held ", TextBlock(struck, "about "), "10", TextBlock(raised, "6"), " litres."
    )
    workbook.save(tmp_path / "a.xlsx")
    documents = read(tmp_path / "a.xlsx")
    assert texts(documents) == ["This is row 3.", "This is row 7.", "It held 10⁶ litres."]
    assert documents[1].name.endswith("a.xlsx:7")
    assert "eyes" not in str(documents)


def test_a_number_format_may_hide_a_cell_or_make_it_a_percentage(tmp_path):
    import openpyxl

    workbook = openpyxl.Workbook()
    for row in (["title", "review"], [1, TEXTS[0]], [0.07, TEXTS[1]], ["Ours", "For our eyes only."]):
        workbook.active.append(row)
    for cell, number_format in {"A2": "0%", "A3": "0.0%", "B4": ";;;"}.items():
        workbook.active[cell].number_format = number_format
    workbook.save(tmp_path / "a.xlsx")
    assert [(each.title, each.text) for each in read(tmp_path / "a.xlsx")] == [
        ("100%", TEXTS[0]),
        ("7%", TEXTS[1]),
    ]


def test_a_merged_label_is_every_rows_and_a_formula_without_a_value_is_a_gap(tmp_path):
    import openpyxl

    workbook = openpyxl.Workbook()
    for row in (["product", "review"], [], ["Kettle", TEXTS[0]], [None, "=B3"], ["Iron", TEXTS[1]]):
        workbook.active.append(row)
    for cells in ("B1:B2", "A3:A4", "B5:B6"):
        workbook.active.merge_cells(cells)
    workbook.save(tmp_path / "a.xlsx")
    found = [(each.metadata["product"], each.text) for each in read(tmp_path / "a.xlsx")]
    assert found == [("Kettle", TEXTS[0]), ("Kettle", "[…]"), ("Iron", TEXTS[1])]


def test_an_open_document_sheet_is_read_as_it_is_shown(tmp_path):
    looks = {"struck": 'text-line-through-style="solid"', "raised": 'text-position="33% 58%"'}
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:{look}/></style:style>'
        for name, look in looks.items()
    )
    styles += '<style:style style:name="blank" style:data-style-name="N1"/>'
    struck, raised = (f'<text:span text:style-name="{name}">' for name in looks)
    rows = [
        '<table:table-column/><table:table-column table:visibility="collapse"/>',
        ods_row("review", columns=2),
        ods_row("It is filtered out.", rows=2).replace("-row ", '-row table:visibility="filter" '),
        ods_row("It is struck out.").replace("-cell ", '-cell table:style-name="struck" '),
        ods_row("").replace("-cell ", '-cell table:style-name="blank" office:string-value="Not shown." '),
        ods_row(f"It held {struck}about </text:span>10{raised}6</text:span> litres.", columns=2),
    ]
    [document] = read(write_ods(tmp_path / "a.ods", "".join(rows), styles))
    assert (document.text, document.metadata) == ("It held 10⁶ litres.", {})
