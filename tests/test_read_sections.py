"""A long document as its sections."""

import pytest

from sample_files import blocks, lines_at, write_pdf
from swarmsum import Document, read
from swarmsum.readers import sections

MANUAL = """\
# Pump manual

It covers every model.

## Contents

- Starting
- Stopping

## Starting

Open the valve.

```sh
## not a heading
```

### In winter

Warm it first.

## Stopping

Close the valve.

## References

- Port office (2019). Pumps.
"""


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_document_is_cut_at_its_top_useful_level(tmp_path, name):
    (tmp_path / name).write_text(MANUAL)
    [document] = read(tmp_path / name)
    found = sections(document)
    assert [each.title for each in found] == ["Pump manual", "Starting", "Stopping"]
    assert {each.name for each in found} == {document.name}
    assert "Warm it first." in found[1].text
    assert found[2].text.split()[-4:] == ["Stopping", "Close", "the", "valve."]


def test_sections_keep_their_blocks_and_pages(tmp_path):
    pages = [
        lines_at(700, [title], size=18) + lines_at(660, [text])
        for title, text in [("Starting", "Open the valve slowly."), ("Stopping", "Close the valve.")]
    ]
    _, last = sections(read(write_pdf(tmp_path / "a.pdf", pages))[0])
    assert blocks(last, "kind", "page") == [("heading", 2, "Stopping"), ("paragraph", 2, "Close the valve.")]


def test_a_document_without_headings_is_its_own_section():
    document = Document("One sentence.", title="A note")
    assert sections(document) == [document]


def test_given_sentences_stay_with_their_section():
    _, last = sections(Document.from_sentences(["# One", "It rose.", "# Two", "It fell."]))
    assert [last.text[start:end] for start, end in last.spans] == ["# Two", "It fell."]


def test_a_section_that_outweighs_the_rest_is_cut_again():
    steps = "Open the valve. " * 4000
    text = f"# Guide\n\nRead on.\n\n# Manual\n\n## Starting\n\n{steps}\n\n## Stopping\n\n{steps}"
    assert [each.title for each in sections(Document(text))] == ["Guide", "Starting", "Stopping"]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_licence_in_an_appendix_is_no_section(tmp_path, name):
    licence = (
        "## A. The Pump Public License\n\nPermission is granted to copy it.\n\n### Terms\n\nShare alike."
    )
    (tmp_path / name).write_text(f"{MANUAL}\n{licence}\n\n## Your pump licence\n\nRenew it in May.")
    assert [each.title for each in sections(read(tmp_path / name)[0])][2:] == [
        "Stopping",
        "Your pump licence",
    ]


def test_a_licence_is_a_note_unless_it_is_the_whole_file(tmp_path):
    grant = "Permission is granted to copy it.\n\n"
    for text, kind in [
        (f"# Pump License\n\n{grant}", "paragraph"),
        (f"# Pumps\n\n{grant}" + "Go.\n\n" * 100, "note"),
    ]:
        (tmp_path / "a.md").write_text(text)
        assert read(tmp_path / "a.md")[0].blocks[1].kind == kind


def test_a_licences_addendum_is_part_of_it(tmp_path):
    licence = "## Pump Public License\n\nPermission is granted to copy it."
    (tmp_path / "a.md").write_text(f"{MANUAL}\n{licence}\n\n## How to use this License\n\nSign it.")
    assert sections(read(tmp_path / "a.md")[0])[-1].title == "Stopping"


def test_a_title_page_is_no_section(tmp_path):
    pages = [
        lines_at(700, [title], size=size) + lines_at(660, [text])
        for title, size, text in [
            ("Pump manual", 24, "Email: desk@example.org"),
            ("Starting", 18, "Open the valve slowly, and wait."),
            ("Tools", 18, "A spanner and a can of oil"),
        ]
    ]
    [document] = read(write_pdf(tmp_path / "a.pdf", pages))
    assert [each.title for each in sections(document)] == ["Starting", "Tools"]


def test_a_section_that_holds_nearly_all_is_cut_again():
    chapters = "".join(f"## {name}\n\nOpen the valve.\n\n" for name in ("Starting", "Running", "Stopping"))
    found = sections(Document(f"# Abstract\n\nIt covers pumps.\n\n# Guide\n\n{chapters}"))
    assert [each.title for each in found] == ["Abstract", "Starting", "Running", "Stopping"]


@pytest.mark.parametrize(
    ("heading", "text", "is_content"),
    [
        ("Index", "seal, 3, 12", False),
        ("Figures", "1 The pump ........ 4", False),
        ("Abbildungsverzeichnis", "1 Die Pumpe 4", False),
        ("Third-party notices", "Permission is hereby granted to use it.", False),
        ("المصادر والمراجع", "مكتب الميناء (2019). المضخات.", False),
        ("Price index", "It rose by a tenth in 2025.", True),
        ("Figures", "Pumps sold: 400", True),
    ],
)
def test_what_is_not_content_is_known_by_its_name_and_its_text(tmp_path, heading, text, is_content):
    (tmp_path / "a.md").write_text(f"# Starting\n\nOpen the valve.\n\n# {heading}\n\n{text}", "utf-8")
    assert (heading in [each.title for each in sections(read(tmp_path / "a.md")[0])]) == is_content
