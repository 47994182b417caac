"""Markdown, HTML and DOCX."""

import zipfile

import pytest

from sample_files import EXAMPLES, write_docx
from swarmsum import InputError, read

MARKDOWN = """\
---
title: Not prose
---
# The *flood*

The wall [gave way](https://example.org "title") at **3 a.m.**[^1] &amp; the
pump_house failed. ![A photo](a.png)

```python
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


def paragraphs(path, content=None):
    if content is not None:
        path.write_bytes(content.encode())
    [document] = read(path)
    return document.text.split("\n\n")


@pytest.mark.parametrize(("old", "new"), [("\n", "\n"), ("\n", "\r\n"), ("# ", "#\xa0")])
def test_markdown_keeps_only_its_prose(tmp_path, old, new):
    assert paragraphs(tmp_path / "a.md", MARKDOWN.replace(old, new)) == [
        "The flood",
        "The wall gave way at 3 a.m. & the pump_house failed.",
        *("Call pump.start()", "Second item", "Nested item", "Stay away."),
        *("Street", "Depth", "Quay", "The deepest of all.", "Text in a block.", "By the gauge."),
    ]


def test_text_between_two_rules_is_not_front_matter(tmp_path):
    assert paragraphs(tmp_path / "a.md", "---\n\nFirst part.\n\n---\n\nSecond.") == ["First part.", "Second."]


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
    assert paragraphs(tmp_path / "a.html", page) in ([headline, *body], body)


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
    document.save(tmp_path / "a.docx")
    expected = ["The flood", "The wall gave way.", "In a cell.", "فتحت المدرسة أبوابها.", "A bullet"]
    assert paragraphs(tmp_path / "a.docx") == expected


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


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(257):
            member.write(b" " * 2**20)
    with pytest.raises(InputError, match="unpacks to over the limit of 256 MB"):
        read(tmp_path / "a.docx")
