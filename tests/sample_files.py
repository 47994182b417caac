"""Small PDF, DOCX, XLSX and ODS files, and the browser that prints others."""

import os
import re
import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
SCANNED_PAGE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def lines_at(top, lines, size=11, x=72):
    """What draws `lines` on a PDF page, from `top` points above its foot. An empty one leaves a gap."""
    return "".join(
        f"BT /F {size} Tf {x} {top - 14 * row} Td ({line}) Tj ET\n" for row, line in enumerate(lines) if line
    )


def write_pdf(path, pages, trailer="", font="/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"):
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        f"<</Type/Font{font}>>",
    ]
    for content in pages:
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, value in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{value}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    path.write_bytes((body + table + end).encode("cp1252"))
    return path


def write_docx(path, body, **parts):
    """`body` and `parts` are XML without prefixes, which are added here."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in {"document": f"<body>{body}</body>", **parts}.items():
            xml = re.sub(r' (\w+)="', r' w:\1="', xml)
            archive.writestr(f"word/{name}.xml", f'<{name} xmlns="{WORD}" xmlns:w="{WORD}">{xml}</{name}>')
    return path


def write_workbook(path, **sheets):
    import openpyxl

    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        list(map(sheet.append, rows))
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
    workbook.save(path)
    return path


def write_ods(path, rows, styles=""):
    names = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text", "style")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        sheet = f'{styles}<table:table table:name="One">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:document-content {names}>{sheet}</office:document-content>")
    return path


def ods_row(text, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell></table:table-row>'
    )


def blocks(document, *fields):
    """Each block's text, after those of its fields that are asked for."""
    texts = [(block, document.text[block.start : block.end]) for block in document.blocks]
    return [(*(getattr(block, field) for field in fields), text) if fields else text for block, text in texts]


@contextmanager
def chromium():
    executable = shutil.which("chromium")
    if executable is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()


def printed(tmp_path, browser, html, **options):
    page = browser.new_page()
    page.set_content(html)
    page.pdf(path=tmp_path / "a.pdf", **options)
    return tmp_path / "a.pdf"
