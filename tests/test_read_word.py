"""Word documents."""

import zipfile

import pytest

from markup_samples import load, paragraphs, run
from sample_files import blocks, write_docx
from swarmsum import InputError, read


def test_a_word_document_gives_its_body_in_order(tmp_path):
    import docx

    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "A running header"
    document.add_heading("The flood")
    document.add_paragraph("The wall ").add_run("gave\tway.").bold = True
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "In a cell.", "فتحت المدرسة أبوابها."
    document.add_paragraph("A bullet", style="List Bullet")
    document.add_paragraph("not_prose()", style="macro")
    document.add_paragraph("First", style="List Number")
    document.add_paragraph("Second", style="List Number")
    document.core_properties.title = "Microsoft Word - flood.doc"
    document.save(tmp_path / "a.docx")
    found = load(tmp_path / "a.docx")
    assert blocks(found, "kind") == [
        *(("heading", "The flood"), ("paragraph", "The wall gave way.")),
        ("row", "| In a cell. | فتحت المدرسة أبوابها. |"),
        *(("item", "A bullet"), ("code", "not_prose()"), ("item", "1. First"), ("item", "2. Second")),
    ]
    assert (found.title, found.author, found.date) == (None, None, None)


def field(code, result="", form=""):
    begin, end = (
        f'<r><fldChar fldCharType="begin">{form}</fldChar></r>',
        '<r><fldChar fldCharType="end"/></r>',
    )
    return f"{begin}<r><instrText>{code}</instrText></r>{result}{end}"


CHOICE = '<ddList><result val="1"/><listEntry val="low"/><listEntry val="high"/></ddList>'
UP = '<vertAlign val="superscript"/>'
RUNS = {
    run("10") + run("1", UP) + run("2", UP + "<b/>"): "10¹²",
    run("10") + run("6", '<position val="8"/>'): "10⁶",
    run("40", "<dstrike/>") + run("55", '<strike val="0"/>'): "55",
    run("not ", '<rStyle val="Child"/>') + run("safe", '<rStyle val="Child"/><vanish val="0"/>'): "safe",
    run("5 ") + run("m", '<rFonts ascii="Symbol"/>') + run("g"): "5 μg",
    '<r><sym font="Symbol" char="F0B3"/><sym font="Wingdings" char="F021"/></r>': "≥[…]",
    run("2019")
    + field("ADDIN EN.CITE", field("ADDIN DATA") + run("12", UP))
    + run(" m")
    + run("2", UP): "2019 m²",
    field(r"EQ \f(1,2)") + run(" of ") + f'<fldSimple instr="PAGE">{run("4")}</fldSimple>': "[…] of 4",
    field("FORMCHECKBOX", form="<checkBox/>") + field("FORMDROPDOWN", form=CHOICE): "☐high",
    '<pPr><framePr dropCap="drop"/></pPr>' + run("O") + "</p><p>" + run("nce"): "Once",
    run("1200") + f'<r><rPr>{UP}</rPr><footnoteReference id="2"/></r>': "1200",
    f"<oMath><sSup><e>{run('x')}</e><sup>{run('2')}</sup></sSup></oMath>": "x²",
    f'<oMath><f><fPr><type val="bar"/></fPr><num>{run("3")}</num><den>{run("4")}</den></f></oMath>': "3/4",
    run("It is ") + "<r><inline><pic/></inline></r>" + run(" wide"): "It is […] wide",
    run("It is ") + "<r><inline><chart/></inline></r>" + run(" tall"): "It is […] tall",
    f"<oMath><nary><e>{run('x')}</e></nary></oMath>": "[…]",
    '<r><Choice><symEx char="1F60A"/></Choice><Fallback><t>😊</t></Fallback></r>': "😊",
    run("a &lt;b&gt; &amp;amp;"): "a <b> &amp;",
}


@pytest.mark.parametrize("runs", RUNS, ids=RUNS.values())
def test_word_formatting_keeps_its_meaning(tmp_path, runs):
    styles = (
        '<style styleId="Hid"><rPr><vanish/></rPr></style><style styleId="Child"><basedOn val="Hid"/></style>'
    )
    assert paragraphs(write_docx(tmp_path / "a.docx", f"<p>{runs}</p>", styles=styles)) == [RUNS[runs]]


def test_word_lists_of_one_scheme_count_on_unless_they_restart(tmp_path):
    scheme = '<abstractNumId val="0"/>'
    numbering = (
        '<abstractNum abstractNumId="0"><lvl ilvl="0"><numFmt val="decimal"/></lvl></abstractNum>'
        f'<num numId="1">{scheme}</num><num numId="2">{scheme}</num>'
        f'<num numId="3">{scheme}<lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride></num>'
    )
    body = "".join(f'<p><pPr><numPr><numId val="{n}"/></numPr></pPr>{run("Go")}</p>' for n in "12331")
    found = paragraphs(write_docx(tmp_path / "a.docx", body, numbering=numbering))
    assert found == ["1. Go", "2. Go", "7. Go", "8. Go", "9. Go"]


@pytest.mark.parametrize("before", [1, 1090, 1091, 1092, 3000])
def test_a_hidden_style_is_found_however_many_come_before_it(tmp_path, before):
    styles = '<style styleId="Any"><name val="a"/></style>' * before
    styles += '<style styleId="Hid"><!-- unseen --><rPr><vanish/></rPr></style>'
    body = "<p>" + run("not ", '<rStyle val="Hid"/>') + run("safe") + "</p>"
    assert paragraphs(write_docx(tmp_path / "a.docx", body, styles=styles)) == ["safe"]


def test_the_labels_of_a_diagram_are_read(tmp_path):
    body = f'<p>{run("It has two steps.")}<r><relIds dm="rId4"/></r></p>'
    path = write_docx(tmp_path / "a.docx", body, data=f"<p>{run('Dredge')}</p><p/><p>{run('Build')}</p>")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("word/_rels/document.xml.rels", '<links><link Id="rId4" Target="data.xml"/></links>')
    assert paragraphs(path) == ["It has two steps.", "Dredge", "Build"]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out(tmp_path):
    body = (
        "<p><r><t>It cost </t></r><del><r><delText>five</delText></r></del><ins><r><t>six</t></r></ins>"
        "<moveFrom><r><t> moved</t></r></moveFrom><r><rPr><vanish/></rPr><t> hidden</t></r>"
        "<r><instrText>PAGE</instrText></r><hyperlink><r><t> euros.</t></r></hyperlink></p>"
        "<p><r><Choice><p><r><t>In a box.</t></r></p></Choice>"
        "<Fallback><p><r><t>In a box.</t></r></p></Fallback></r></p>"
    )
    assert paragraphs(write_docx(tmp_path / "a.docx", body)) == ["It cost six euros.", "In a box."]


def test_a_word_document_that_cannot_be_read_is_named_with_its_cause(tmp_path):
    path = tmp_path / "a.docx"
    whole = write_docx(path, "<p><r><t>Some words.</t></r></p>").read_bytes()
    for content, cause in [
        (whole[:-30], "corrupt"),
        (whole.replace(b"Some", b"Same"), "corrupt"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted"),
        (whole.replace(b"word/", b"else/"), "no Word document"),
        (write_docx(path, "<p>").read_bytes(), "corrupt"),
        (write_docx(path, "<p/>").read_bytes(), "no text"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=f"a.docx .*{cause}"):
            read(path)


@pytest.mark.parametrize("suffix", ["docx", "xlsx"])
@pytest.mark.parametrize(("megabytes", "cause"), [(257, "the limit of 256 MB"), (20, "150 times its size")])
def test_an_archive_that_unpacks_past_a_limit_is_refused(tmp_path, suffix, megabytes, cause):
    with (
        zipfile.ZipFile(tmp_path / f"a.{suffix}", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(megabytes):
            member.write(b" " * 2**20)
    with pytest.raises(InputError, match=f"unpacks to over {cause}"):
        read(tmp_path / f"a.{suffix}")


def test_a_form_that_is_not_filled_in_says_nothing(tmp_path):
    prompt = f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{run('Click here.')}</sdtContent></sdt>"
    level = '<lvl ilvl="0"><numFmt val="bullet"/><lvlText val="☐"/></lvl>'
    numbering = (
        f'<abstractNum abstractNumId="1">{level}</abstractNum><num numId="1"><abstractNumId val="1"/></num>'
    )
    task = f'<p><pPr><numPr><numId val="1"/></numPr></pPr>{run("The valve was replaced.")}</p>'
    body = f"<p>{run('The buyer is ')}{prompt}{run(' of Leeds.')}</p>{task}"
    path = write_docx(tmp_path / "a.docx", body, numbering=numbering)
    assert paragraphs(path) == ["The buyer is […] of Leeds.", "☐ The valve was replaced."]


def test_figures_that_a_tab_parts_are_not_one_number(tmp_path):
    lines = ["1.1\t2024 in brief", "Units sold\t120\t450"]
    body = "".join(f"<p>{'<r><tab/></r>'.join(map(run, line.split(chr(9))))}</p>" for line in lines)
    assert paragraphs(write_docx(tmp_path / "a.docx", body)) == ["1.1 2024 in brief", "Units sold 120 | 450"]


def test_an_underlined_sign_is_the_sign_that_it_looks_like(tmp_path):
    line = '<u val="single"/>'
    typed = run("5 ") + run("+", line) + run(" 2 mm at age ") + run("&gt;", line) + run(" 65.")
    heading = run("Bed ", line) + run("+", line) + run(" board", line)
    path = write_docx(tmp_path / "a.docx", f"<p>{typed}</p><p>{heading}</p>")
    assert paragraphs(path) == ["5 ± 2 mm at age ≥ 65.", "Bed + board"]
