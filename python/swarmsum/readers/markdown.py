"""Markdown: its prose, without markup, front matter or code blocks."""

import re

from markdown_it import MarkdownIt

from ..records import Document
from .markup import paragraphs_in
from .source import Source

# A key must follow the opening fence, since --- alone is a rule.
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=]|#).*?\n(\1|\.\.\.)[ \t]*$", re.S | re.M)
# Common extensions that CommonMark leaves in the text: footnote labels, task boxes and alert labels.
_EXTENSIONS = re.compile(r"\[\^[\w-]{1,40}\]:?|^\s*\[([ xX]|![A-Z]+)\](?=\s)")
_DISPLAY_MATH = re.compile(r"\s*\$\$.*\$\$\s*", re.S)


def documents(source: Source) -> list[Document]:
    text = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", source.text).replace("\xa0", " "))
    # Lists nest two levels of tokens at a time, and whatever is deeper than the limit is dropped.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    paragraphs = paragraphs_in(parser.render(text))
    prose = (_EXTENSIONS.sub("", each) for each in paragraphs if not _DISPLAY_MATH.fullmatch(each))
    return [source.document(prose)]
