"""Markdown, HTML and DOCX."""

import datetime
import json
import zipfile

import pytest

from sample_files import EXAMPLES, blocks, write_docx
from swarmsum import InputError, read

MARKDOWN = """\
---
title: "The flood: a report"
author: Harbour office
date: 2024-03-12
---
# The *flood*

The wall [gave way](https://example.org "title") at **3 a.m.**[^1] &amp; the
pump_house failed. ![A photo](a.png)

```python
if tide:
    print("not prose")
```

    indented = "code"

- [x] Call `pump.start()`
- Second item
  1. Nested item

> [!NOTE]
> Stay <em>away</em>. <!-- a comment -->

| Street | Depth |
|---|---|
| Quay | The deepest of all. |

$$
x^2
$$

<p align="center">Text in a block.</p><script>run()</script>

[^1]: By the gauge.
"""


def load(path, content=None):
    if content is not None:
        path.write_bytes(content.encode())
    [document] = read(path)
    return document


def paragraphs(path, content=None):
    return blocks(load(path, content))


@pytest.mark.parametrize(("old", "new"), [("\n", "\n"), ("\n", "\r\n"), ("# ", "#\xa0")])
def test_markdown_gives_typed_blocks(tmp_path, old, new):
    document = load(tmp_path / "a.md", MARKDOWN.replace(old, new))
    assert blocks(document, "kind") == [
        ("heading", "The flood"),
        ("paragraph", "The wall gave way at 3 a.m. & the pump_house failed."),
        ("code", 'if tide:\n    print("not prose")'),
        ("code", 'indented = "code"'),
        *(("item", "Call pump.start()"), ("item", "Second item"), ("item", "1. Nested item")),
        ("paragraph", "Stay away."),
        *(("header", "| Street | Depth |"), ("row", "| Quay | The deepest of all. |")),
        ("code", "$$ x^2 $$"),
        ("paragraph", "Text in a block."),
        ("note", "By the gauge."),
    ]
    assert "away.\n\n| Street | Depth |\n| Quay" in document.text
    assert (document.title, document.author) == ("The flood: a report", "Harbour office")
    assert document.date == datetime.date(2024, 3, 12)


INLINE = {
    "10<sup>6</sup> and 10<sup>-3</sup> m<sup>2</sup>": "10⁶ and 10⁻³ m²",
    "CO<sub>2</sub>, x<sub>max</sub> and 2<sup>k+1</sup>": "CO₂, x_max and 2^(k+1)",
    '10<span style="vertical-align: super">6</span>': "10⁶",
    "„gut.“<sup>1</sup> »gut.«<sup>2</sup> So": "„gut.“ »gut.« So",
    "(gut.)<sup>3</sup> gut. <sup>4</sup> So": "(gut.) gut. So",
    "(a+b)<sup>2</sup> or, <sup>14</sup>C": "(a+b)² or, ¹⁴C",
    "$19.<sup>99</sup>": "$19.99",
    "$19<sup>.99</sup> at 25<sup>o</sup>C": "$19.99 at 25ºC",
    "9%<sup>3</sup> in 2019<sup>12</sup>": "9% in 2019",
    "$40<sup>5</sup> of $10<sup>6</sup>": "$40 of $10⁶",
    "two trials<sup>2,3</sup>": "two trials",
    "50 <span style='font-family:Symbol'>m</span>g <font face=Wingdings>ü</font>": "50 μg ✓",
    "<span class=frac>1<span class=num>1</span>⁄<span class=den>2</span></span>": "1¹⁄₂",
    "a <img alt=❤ src=a.png> or <svg></svg>, as": "a ❤ or […], as",
    "the 21<sup>st</sup> time": "the 21st time",
    '1,200<sup><a href="#n">3</a></sup> or 40<a href="#n"><sup>4</sup></a>': "1,200 or 40",
    "2019.<sup>3</sup> Then 5<sup>[4]</sup>": "2019. Then 5",
    'part (<a class=xref href="#s">3</a>)': "part (3)",
    'section <a href="#s">3</a>': "section 3",
    "<s>40</s><strike>45</strike><del>50</del>55": "55",
    '<span style="text-decoration: underline line-through">not </span>safe': "safe",
    '<i class="grey line-through">40</i>55': "55",
    "1991<a class=footnote href=n>2</a>, 1992<i role=doc-noteref><b>3</b></i>": "1991, 1992",
    '10<span style="position: relative; top: -3pt">6</span>': "10⁶",
    "2 <img src=a.png> times": "2 […] times",
    '<span hidden>not </span><i style="font-size:0px">at all </i>safe': "safe",
    '<i style="position: absolute; left: -9999px">not </i><i class="sr-only">at all </i>safe': "safe",
    '<i style="max-height: 0; overflow: hidden">not </i><i style="font-size: 1px">very </i>safe': "safe",
    '<i style="font-size: 1em; line-height: 0; overflow: hidden; left: -99px">not</i> safe': "not safe",
    "<time>3 May</time>, <label>noon</label>, <button>Save</button>": "3 May, noon, Save",
    "<math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cups": "2 1/2 cups",
    "<math><msup><mi>x</mi><mn>2</mn></msup></math>": "x²",
    "<math><mtable><mtr><mtd><mn>1</mn></mtd></mtr></mtable></math>": "[…]",
    "<ruby>川<rt>かわ</rt></ruby>が氾\n濫": "川が氾濫",
}


@pytest.mark.parametrize("markup", INLINE)
@pytest.mark.parametrize("suffix", ["md", "html", "json", "eml"])
def test_inline_markup_keeps_its_meaning_in_every_format(tmp_path, suffix, markup):
    sentence = f"The report gives {markup} in its first part."
    content = {
        "md": sentence,
        "html": f"<article><p>{sentence}</p></article>",
        "json": json.dumps([f"<p>{sentence}</p>"]),
        "eml": f"Content-Type: text/html\n\n<p>{sentence}</p>",
    }[suffix]
    expected = f"The report gives {INLINE[markup]} in its first part."
    assert paragraphs(tmp_path / f"a.{suffix}", content) == [expected]


@pytest.mark.parametrize(
    "line", ["<script> tags slow a page.", "<!-- opens a comment.", "Use <T> or <del> here."]
)
def test_a_tag_that_markdown_only_names_is_text(tmp_path, line):
    assert paragraphs(tmp_path / "a.md", f"{line}\n\nSales rose.") == [line, "Sales rose."]


def test_a_style_sheet_hides_only_what_it_never_shows(tmp_path):
    page = """<style>.old, #x {text-decoration: line-through} .wide {display: none}
        @media (min-width: 9em) { .wide {display: inline} .narrow {display: none} } .no {display:none}</style>
        <p>It costs <b class="a old">40</b><b class=wide>55</b>
        <b class=narrow>pounds</b><b class=no>!</b>."""
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55 pounds."]


def test_a_rule_for_what_is_inside_another_element_applies_only_there(tmp_path):
    page = """<style>.price .old {text-decoration: line-through}</style>
        <p class=price>It costs <b><i class=old>40</i></b>55.<p>The <i class=old>old</i> pier stays."""
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55.", "The old pier stays."]


def test_longer_selectors_are_matched_and_an_elements_own_style_wins(tmp_path):
    page = """<style>p > i.a, div.b p .c, .d.e, .f {display: none}</style>
        <div class=b><p>It <i class=a>never </i>
        <b><i class=a>costs</i></b> <i class=c>4</i><i class="d e">0</i><i class=e>55</i>
        <i class=f style="display: inline">pounds</i>."""
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55 pounds."]


@pytest.mark.parametrize(
    ("rules", "is_hidden"),
    [
        ("[data-x] {display: none}", True),
        ('i[data-x="old price"] {visibility: hidden}', True),
        ("p > [data-x^=old] {display: none}", True),
        ("small {display: none}", True),
        (".price small {text-decoration: line-through} b small {display: block}", True),
        (".was {display: inline-block; text-decoration: line-through}", True),
        (".was:not(.now, .new) {display: none}", True),
        (".was {display: inline} .was:not(.now) {display: none}", True),
        (".price > :first-child {display: none}", True),
        ("p :is(u, i):nth-child(1):has(small) {text-decoration: line-through}", True),
        ("nav + p i, u ~ i {display: none}", False),
        (".was:not(i), .was::before, .was:hover, .was:nth-child(2), .was:odd {display: none}", False),
        (".was:not(.seen) {opacity: 0} html:not(.loaded) .was {display: none}", False),
        ("[data-x=new], [data-y], b small, b.was {display: none}", False),
        ("i {display: none} .was {display: inline}", False),
        ("small {display: none} p:hover small {display: inline}", False),
        ("[v-cloak] {display: none} [data-x] {opacity: 0}", False),
    ],
)
def test_tags_and_attributes_select_what_is_hidden(tmp_path, rules, is_hidden):
    price = '<i class=was data-x="old price" v-cloak><small>40 </small></i>'
    page = f"<style>{rules}</style><p class=price>It costs {price}55."
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55." if is_hidden else "It costs 40 55."]


def test_a_sheet_counts_the_elements_that_are_not_read(tmp_path):
    rules = r"script + p, p:nth-child(4), .md\:old {display: none}"
    page = "<script></script><p>It is safe.<p>It is <b class=md:old>never </b>shut.<p>It is new."
    assert paragraphs(tmp_path / "a.html", f"<style>{rules}</style><div>{page}") == ["It is shut."]


def test_a_side_note_stays_out_of_its_sentence(tmp_path):
    page = "<p>It opened in 1995<span class=sidenote>6 Or so.</span> and closed in May."
    found = blocks(load(tmp_path / "a.html", page), "kind")
    assert found == [("note", "6 Or so."), ("paragraph", "It opened in 1995 and closed in May.")]


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("Start with %%time or %%bash.", "Start with %%time or %%bash."),
        ("价格~~100元。~~80元。", "价格80元。"),
        (
            "It was ~not~ safe {/* or was it */} at ~5 m to ~7 m in ~/a.",
            "It was safe at ~5 m to ~7 m in ~/a.",
        ),
    ],
)
def test_other_ways_to_strike_or_hide_in_markdown(tmp_path, written, seen):
    assert paragraphs(tmp_path / "a.md", written) == [seen]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("%%", "%%"), ("<del>", "</del>"), ('<s class="a">', "</s>"), ("{% comment %}", "{% endcomment %}")],
)
@pytest.mark.parametrize("unseen", ["not *yet*", "not.\n\n# Plans\n\n- one `%%`\n\nNor"])
def test_what_markdown_hides_may_span_paragraphs(tmp_path, opening, closing, unseen):
    code = f"{opening}a{closing}"
    text = f"It is 5%% off. {opening}{unseen}{closing} Type `{code}` there."
    assert " ".join(paragraphs(tmp_path / "a.md", text)) == f"It is 5%% off. Type {code} there."


def test_an_operator_opens_no_comment(tmp_path):
    lines = ["The remainder is a %% b.", "It is useful.", "So 7 %% 2 is one."]
    assert paragraphs(tmp_path / "a.md", "\n\n".join(lines)) == lines


def test_a_style_sheet_that_was_saved_beside_a_page_is_obeyed(tmp_path):
    (tmp_path / "a page_files").mkdir()
    (tmp_path / "a page_files/site.css").write_text("p {color: #fff} .old {text-decoration: line-through}")
    page = '<link rel=stylesheet href="./a%20page_files/site.css"><p>It costs <i class=old>40</i>55.'
    assert paragraphs(tmp_path / "a.html", page) == ["It costs 55."]


def test_a_task_that_is_not_done_keeps_its_box(tmp_path):
    page = "<li><input type=checkbox checked>Permit granted<li><input type=checkbox disabled>Budget approved"
    for text in ("- [x] Permit granted\n- [ ] Budget approved", f"<ul>{page}</ul>"):
        assert paragraphs(tmp_path / "a.md", text) == ["Permit granted", "☐ Budget approved"]


def test_a_lettered_item_is_given_no_number(tmp_path):
    assert paragraphs(tmp_path / "a.md", "<ol type=a><li>Dredge it.</ol>") == ["Dredge it."]
    numbering = (
        '<abstractNum abstractNumId="0"><lvl ilvl="0"><numFmt val="lowerLetter"/></lvl></abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num>'
    )
    body = f'<p><pPr><numPr><numId val="1"/></numPr></pPr>{run("Dredge it.")}</p>'
    assert paragraphs(write_docx(tmp_path / "a.docx", body, numbering=numbering)) == ["Dredge it."]


def test_a_word_processors_page_keeps_its_short_lines_and_its_notes(tmp_path):
    page = """<p>The office has moved to a new address by the river.<p>Quay House<br>4 Mill Lane
        <p>It opens in May.<div id=sdfootnote1><p><a href="#a">1</a>2025 was the year of the survey.</div>"""
    assert blocks(load(tmp_path / "a.html", page), "kind")[1:] == [
        *(("paragraph", "Quay House 4 Mill Lane"), ("paragraph", "It opens in May.")),
        ("note", "2025 was the year of the survey."),
    ]


def test_lists_keep_their_numbers_and_tables_their_columns(tmp_path):
    page = """<ol start=4><li>Four<li value=7><p>Seven<p>More</ol>
        <table><tr><th>Port<th>Year<th>Ships<tr><td rowspan=2>North<td>2023<td>4<tr><td>2024<td>a|b</table>
        <table><tr><td><h2>Laid out</h2><td>In a table.</table>"""
    assert blocks(load(tmp_path / "a.md", page.replace("\n", "")), "kind") == [
        *(("item", "4. Four"), ("item", "7. Seven"), ("paragraph", "More")),
        ("header", "| Port | Year | Ships |"),
        *(("row", "| North | 2023 | 4 |"), ("row", "| North | 2024 | a\\|b |")),
        *(("heading", "Laid out"), ("paragraph", "In a table.")),
    ]


def test_references_are_notes_only_if_they_look_like_references(tmp_path):
    text = "# Tides\n\nThey rise.\n\n## References\n\n{}\n\n## Last\n\nThey fall."
    for section, kind in [
        ("Port office (2019). Tide tables.", "note"),
        ("They borrow a value.", "paragraph"),
    ]:
        assert load(tmp_path / "a.md", text.format(section)).blocks[3].kind == kind


@pytest.mark.parametrize(
    "head",
    [
        """<title>The sea wall fails | Courier</title><link rel=canonical href="https://example.org/a">
        <meta property=og:site_name content=Courier><meta name=date content="12 March 2024">""",
        """<meta property=og:url content="https://example.org/a"><script type="application/ld+json">
        {"@graph": [{"headline": "The sea wall fails", "datePublished": "2024-03-12",
        "publisher": {"name": "Courier"}}]}</script>""",
    ],
    ids=["tags", "linked data"],
)
def test_a_page_is_cited_from_its_head(tmp_path, head):
    page = load(tmp_path / "a.html", f"{head}<h1>The sea wall fails</h1><p>It gave way on Tuesday.")
    assert (page.title, page.author, page.url) == ("The sea wall fails", "Courier", "https://example.org/a")
    assert page.date == datetime.date(2024, 3, 12)


def test_a_section_is_not_taken_for_the_title_of_a_page(tmp_path):
    page = "<h1>Causes</h1><p>The wall was old.<h1>Remedies</h1><p>Build a new one."
    assert load(tmp_path / "a.html", page).title is None


def test_text_after_the_end_of_a_page_is_read_and_endless_nesting_is_refused(tmp_path):
    page = "<body><p>The wall gave way.</p></body></html><p>The town was flooded.</p>"
    assert paragraphs(tmp_path / "a.html", page) == ["The wall gave way.", "The town was flooded."]
    with pytest.raises(InputError, match="nested too deeply"):
        load(tmp_path / "a.html", "<div>" * 5000 + page)


def test_text_between_two_rules_is_not_front_matter(tmp_path):
    assert paragraphs(tmp_path / "a.md", "---\n\nFirst part.\n\n---\n\nSecond.") == ["First part.", "Second."]
    assert paragraphs(tmp_path / "a.md", "---\nNote: one.\n\nTwo.\n\n---\n") == ["Note: one.", "Two."]


@pytest.mark.parametrize("container", ["article", "div"])
@pytest.mark.parametrize("length", [3, 6])
@pytest.mark.parametrize("name", ["en/1-coast-courier.txt", "ar/1-akhbar-alwaha.txt"])
def test_a_page_gives_its_article_alone(tmp_path, name, length, container):
    headline, _, *body = (EXAMPLES / name).read_text(encoding="utf-8").strip().split("\n\n")[:length]
    page = f"""<?xml version="1.0" encoding="iso-8859-1"?><!doctype html><html><head><title>The site</title>
        <style>p {{color: red}}</style><script>var notProse = 1;</script></head><body>
        <header><a href="/">The site</a> Subscribe today.</header>
        <nav><ul><li><a href="/news">News</a><li><a href="/sport">Sport</a></ul></nav>
        <{container}><h1>{headline}</h1>{"".join(f"<p>{text}</p>" for text in body)}
        <pre><code>print("not prose")</code></pre></{container}>
        <aside><p>Read ten more stories like this one.</p></aside>
        <footer><p>All rights are reserved by the site.</p></footer></body></html>"""
    assert paragraphs(tmp_path / "a.html", page) == [headline, *body, 'print("not prose")']


def test_inline_markup_does_not_split_or_glue_words(tmp_path):
    fragment = (
        "<p>The <b>sea</b> wall at the <a href='/q'>quay</a> fail<i>ed</i> &amp; the\nwater came in."
        "<sup><a href='#n1'>[1]</a></sup> Run <code>pump</code> now,<br>they said.</p>"
        "<ul><li>One item<li>Another</ul>"
    )
    assert paragraphs(tmp_path / "a.html", fragment) == [
        "The sea wall at the quay failed & the water came in. Run pump now, they said.",
        *("One item", "Another"),
    ]


def test_prose_that_stands_bare_between_listings_is_kept(tmp_path):
    prose = "This sets the input and the output to binary, which keeps line ends as they are."
    page = f"<p>The program starts with its headers.<pre>one()</pre>{prose}<pre>two()</pre>"
    assert paragraphs(tmp_path / "a.html", page)[1:] == ["one()", prose, "two()"]


def test_a_manual_keeps_the_text_that_a_news_page_would_lose(tmp_path):
    entries = [
        (
            f"The {name} pump is started from the panel by the door.",
            f"Open the {name} valve before it is started.",
        )
        for name in ["north", "south", "east", "west", "upper", "lower", "inner", "outer", "spare", "old"]
    ]
    page = "".join(f"<p>{text}</p><div class=message-container>{more}</div>" for text, more in entries)
    assert paragraphs(tmp_path / "a.html", f"<article>{page}</article>")[:19] == [*sum(entries, ())][:19]


STORY = "The council met on Tuesday and talked for a long while about the harbour wall and its repair. " * 4
LOST = "The mayor spoke against the plan."


@pytest.mark.parametrize(
    "page",
    [
        "<div class=post><div>{}</div></div><div class='post reply'><div>{}</div></div>",
        "<main><article><p>{}</article><section><p>{}</section></main>",
        "<div class=content><p>{}</div><div>{}</div>",
        "<article><p>{}</p><aside class=note>{}</aside></article>",
        "<article><p>{}</p><figure><figcaption>{}</figcaption></figure></article>",
        "<article><p>{}</p><section id=social-impact><h2>Social impact</h2><p>{}</section></article>",
        "<article><p>{}</article><article class='post author-desk'><p>{}</article>",
        "<article><p>{}</article><section class=footnotes><p>{}</section>",
    ],
)
def test_prose_beside_the_main_text_is_kept_but_furniture_is_not(tmp_path, page):
    boxes = ("cookie-bar", "comments", "relatedStories", "newsletter")
    furniture = "".join(f"<div class={name}><p>Unwanted words stand in this box.</div>" for name in boxes)
    furniture += "<p><a href=/more>Unwanted words lead to another story.</a>"
    text = load(tmp_path / "a.html", f"<div class=main>{page.format(STORY, LOST)}</div>{furniture}").text
    assert (text.startswith(STORY.strip()), text.endswith(LOST)) == (True, True)


@pytest.mark.parametrize(
    "box", ["<div class=share-price><p>{}</div>", "<aside>{}</aside>", "<footer>{}</footer>"]
)
@pytest.mark.parametrize(
    "page",
    [
        "<article><div><p>{0}</div>{1}</article>",
        "<div class=story><p>{0}</p>{1}</div>",
        "<p>{0}</p>{1}<p>{0}",
    ],
)
def test_prose_in_a_box_inside_the_article_is_kept(tmp_path, page, box):
    advert = "<div class=newsletter><p>Unwanted words ask for your address.</div>"
    outside = "<footer><p>Unwanted words stand at the foot of the page.</footer>"
    found = paragraphs(tmp_path / "a.html", page.format(STORY, box.format(LOST) + advert) + outside)
    assert set(found) == {STORY.strip(), LOST}


@pytest.mark.parametrize("line", ["It is 2*3*4, 2**3 or 4**2.", r"It is $a^* \, b^*$ or $\{x\}$."])
def test_markdown_keeps_the_stars_of_a_product_or_a_formula(tmp_path, line):
    assert paragraphs(tmp_path / "a.md", line) == [line]


def test_a_markdown_footnote_may_have_paragraphs(tmp_path):
    text = "# Costs {#costs .plain}\n\nIt is $5[^a] or *$6*[^b].\n[^a]: Net.\n\n    Or so."
    assert blocks(load(tmp_path / "a.md", text), "kind") == [
        *(("heading", "Costs"), ("paragraph", "It is $5 or $6."), ("note", "Net."), ("note", "Or so.")),
    ]


def test_a_page_without_text_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.html has no article text"):
        paragraphs(tmp_path / "a.html", "<html><body><div id=app></div><script>go()</script></body></html>")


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


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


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
