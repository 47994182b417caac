"""Markdown, and the markup that it shares with HTML and Word."""

import datetime
import json

import pytest

from markup_samples import load, paragraphs, run
from sample_files import blocks, write_docx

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


def test_text_between_two_rules_is_not_front_matter(tmp_path):
    assert paragraphs(tmp_path / "a.md", "---\n\nFirst part.\n\n---\n\nSecond.") == ["First part.", "Second."]
    assert paragraphs(tmp_path / "a.md", "---\nNote: one.\n\nTwo.\n\n---\n") == ["Note: one.", "Two."]


@pytest.mark.parametrize("line", ["It is 2*3*4, 2**3 or 4**2.", r"It is $a^* \, b^*$ or $\{x\}$."])
def test_markdown_keeps_the_stars_of_a_product_or_a_formula(tmp_path, line):
    assert paragraphs(tmp_path / "a.md", line) == [line]


def test_a_markdown_footnote_may_have_paragraphs(tmp_path):
    text = "# Costs {#costs .plain}\n\nIt is $5[^a] or *$6*[^b].\n[^a]: Net.\n\n    Or so."
    assert blocks(load(tmp_path / "a.md", text), "kind") == [
        *(("heading", "Costs"), ("paragraph", "It is $5 or $6."), ("note", "Net."), ("note", "Or so.")),
    ]


@pytest.mark.parametrize("suffix", ["md", "html"])
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("It fell.{1} The mayor{2} paid 450{3} for 9 m{2}.", "It fell. The mayor paid 450 for 9 m²."),
        ("It fell.{1} It has 256{3} cells.{3}", "It fell. It has 256³ cells."),
        ("It has 256{3} cells.", "It has 256³ cells."),
    ],
)
def test_a_typed_note_takes_its_mark_with_it(tmp_path, suffix, written, expected):
    notes = "".join(
        f"\n\n<p>{{{number}}} See the minutes of the council for that year.</p>" for number in "123"
    )
    markup = f"<p>{written}</p>{notes}".replace("{", "<sup>").replace("}", "</sup>")
    assert paragraphs(tmp_path / f"a.{suffix}", markup)[0] == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>For: Ann Lee, Bob Ray<br>Against: Carl Fox", ["For: Ann Lee, Bob Ray", "Against: Carl Fox"]),
        ("<p>The report was sent to<br>Ann Lee in May.", ["The report was sent to Ann Lee in May."]),
        (
            "<table><tr><td>Roof<td><p>Not approved<p>Ann will ask.<br>So will Bob.</table>",
            ["| Roof | Not approved; Ann will ask. So will Bob. |"],
        ),
        (
            "<table><tr><td>Export<td><img alt=No src=a.png><td><svg aria-label=Yes></svg></table>",
            ["| Export | No | Yes |"],
        ),
        ("<p><input type=checkbox> I waive my rights.", ["☐ I waive my rights."]),
        ("<p><input type=radio id=a><label for=a>I waive my rights.</label>", ["☐ I waive my rights."]),
        (
            "<p>It costs $19<sup>99</sup> and not $450<sup>12</sup> a month.",
            ["It costs $19.99 and not $450 a month."],
        ),
    ],
    ids=["lines", "wrap", "cell", "icons", "box", "labelled box", "cents"],
)
def test_what_only_the_layout_says_is_kept(tmp_path, markup, expected):
    assert paragraphs(tmp_path / "a.md", markup) == expected


def test_a_callouts_title_is_no_part_of_its_sentence(tmp_path):
    callout = "> [!danger]- Never do this\n> Delete the cache\n> while it runs."
    assert paragraphs(tmp_path / "a.md", callout) == ["Never do this", "Delete the cache while it runs."]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "Region       2022   2023",
            "---------- ------ ------",
            "North side            14",
            "South          -5",
        ],
        [
            "-" * 20,
            "Region   2022   2023",
            "------ ------ ------",
            "North             14",
            "side",
            "",
            "South      -5",
            "-" * 20,
        ],
    ],
)
def test_a_table_of_pandocs_keeps_its_columns(tmp_path, lines):
    table = "".join(f"  {line}".rstrip() + "\n" for line in lines)
    rows = ["| Region | 2022 | 2023 |", "| North side | | 14 |", "| South | -5 | |"]
    assert paragraphs(tmp_path / "a.md", f"Sales fell.\n\n{table}\nThey rose.") == [
        "Sales fell.",
        *rows,
        "They rose.",
    ]
    assert "|" not in load(tmp_path / "a.md", f"```\n{table}```").text
