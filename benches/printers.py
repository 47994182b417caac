"""An article as a PDF, by each program that is installed. Those that can break words are told to."""

import re
import shutil
import subprocess
from html import escape
from typing import NamedTuple

from sample_files import chromium


class Article(NamedTuple):
    language: str
    sections: list[tuple[str, list[tuple[str, str]]]]
    """Each heading with its paragraphs, each of which may have a footnote."""


_BABEL = {"en": "english", "de": "ngerman", "fr": "french"}
_LOCALES = {"en": "en-US", "de": "de-DE", "fr": "fr-FR"}
_TEX_SIGNS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\^{}", '"': r"\textquotedbl{}"}


def _run(path, *command):
    subprocess.run(command, cwd=path.parent, capture_output=True, timeout=300, check=False)


def _marked_up(article, heading, paragraph, note, quote):
    return "".join(
        heading.format(quote(title))
        + "".join(paragraph.format(quote(text) + (foot and note.format(quote(foot)))) for text, foot in body)
        for title, body in article.sections
    )


def _html(article, style=""):
    direction = "rtl" if article.language == "ar" else "ltr"
    body = _marked_up(article, "<h2>{}</h2>", "<p>{}</p>", "</p><p>{}", escape)
    language = _LOCALES.get(article.language, article.language)
    return f"<html lang={language} dir={direction}><meta charset=utf-8><body><div style='{style}'>{body}"


def by_chromium(article, columns, path):
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(
            _html(article, f"columns: {columns}; text-align: {'justify' if columns > 1 else ''}")
        )
        margin = dict.fromkeys(["top", "bottom", "left", "right"], "2cm")
        page.pdf(path=path, format="A4", margin=margin, display_header_footer=True)


def by_libreoffice(article, columns, path):
    spaces = {"office": "office", "text": "text", "style": "style", "fo": "xsl-fo-compatible"}
    names = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in spaces.items())
    language, _, country = _LOCALES.get(article.language, article.language).partition("-")
    body = _marked_up(
        article,
        '<text:h text:style-name="H">{}</text:h>',
        "<text:p>{}</text:p>",
        '<text:note text:note-class="footnote"><text:note-body><text:p text:style-name="N">{}</text:p>'
        "</text:note-body></text:note>",
        escape,
    )
    path.with_suffix(".fodt").write_text(
        f'<?xml version="1.0"?><office:document {names} '
        'office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>'
        '<style:default-style style:family="paragraph"><style:paragraph-properties fo:margin-bottom="6pt" '
        f'fo:text-align="justify" style:writing-mode="{"rl" if language == "ar" else "lr"}-tb"/>'
        f'<style:text-properties fo:language="{language}" fo:country="{country}" '
        f'fo:hyphenate="{str(columns > 1).lower()}"/></style:default-style>'
        '<style:style style:name="H" style:family="paragraph"><style:text-properties fo:font-size="16pt" '
        'style:font-size-asian="16pt" style:font-size-complex="16pt"/></style:style>'
        '<style:style style:name="N" style:family="paragraph"><style:text-properties fo:font-size="9pt" '
        'style:font-size-asian="9pt" style:font-size-complex="9pt"/></style:style></office:styles>'
        '<office:automatic-styles><style:page-layout style:name="P"><style:page-layout-properties '
        f'fo:margin="2cm"><style:columns fo:column-count="{columns}" fo:column-gap="0.7cm"/>'
        "</style:page-layout-properties></style:page-layout></office:automatic-styles><office:master-styles>"
        '<style:master-page style:name="Standard" style:page-layout-name="P"/></office:master-styles>'
        f"<office:body><office:text>{body}</office:text></office:body></office:document>",
        "utf-8",
    )
    _run(path, "soffice", "--headless", "--convert-to", "pdf", f"{path.stem}.fodt")


def by_latex(article, columns, path):
    def quote(text):
        return re.sub(r'[\\~^"&%$#_{}]', lambda sign: _TEX_SIGNS.get(sign[0], "\\" + sign[0]), text)

    body = _marked_up(article, "\\section*{{{}}}\n", "{}\n\n", "\\footnote{{{}}}", quote)
    path.with_suffix(".tex").write_text(
        rf"\documentclass[{'twocolumn' * (columns > 1)}]{{article}}\usepackage[T1]{{fontenc}}"
        rf"\usepackage{{lmodern}}\usepackage[{_BABEL[article.language]},shorthands=off]{{babel}}"
        rf"\sloppy\begin{{document}}{body}\end{{document}}",
        "utf-8",
    )
    _run(path, "pdflatex", "-interaction=batchmode", f"{path.stem}.tex")


def by_typst(article, columns, path):
    import typst

    def quote(text):
        return '#"' + re.sub(r'[\\"]', r"\\\g<0>", text) + '";'

    path.with_suffix(".typ").write_text(
        f'#set page(columns: {columns}, numbering: "1")\n#set par(justify: true)\n'
        f'#set text(lang: "{article.language}")\n'
        + _marked_up(article, "= {}\n\n", "{}\n\n", "#footnote[{}]", quote),
        "utf-8",
    )
    typst.compile(str(path.with_suffix(".typ")), output=str(path))


def by_groff(article, columns, path):
    """Through PostScript and Ghostscript."""

    def quote(text):
        return "\\&" + text.replace("\\", "\\e")

    body = _marked_up(article, ".SH\n{}\n", ".PP\n{}\n", "\\**\n.FS\n{}\n.FE", quote)
    path.with_suffix(".ms").write_text(".LP\n.2C\n" * (columns > 1) + body, "utf-8")
    _run(path, "sh", "-c", 'groff -Kutf8 -ms "$0.ms" | ps2pdf - "$0.pdf"', path.stem)


def by_cairo(article, columns, path):
    """As a Linux viewer prints a browser's file again."""
    by_chromium(article, columns, first := path.with_suffix(".first"))
    _run(path, "pdftocairo", "-pdf", first.name, path.name)


def printers(language):
    """By name, those that are installed and can set the language."""
    every = {
        "Chromium": (by_chromium, "chromium"),
        "LibreOffice": (by_libreoffice, "soffice"),
        "Typst": (by_typst, "sh"),
        "Cairo": (by_cairo, "pdftocairo"),
        **({"pdfTeX": (by_latex, "pdflatex")} if language in _BABEL else {}),
        **({"Ghostscript": (by_groff, "ps2pdf")} if language == "en" else {}),
    }
    return {name: printer for name, (printer, program) in every.items() if shutil.which(program)}
