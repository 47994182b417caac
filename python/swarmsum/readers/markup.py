"""The paragraphs of a piece of HTML."""

from html.parser import HTMLParser

_BLOCKS = {
    *("p", "div", "section", "blockquote", "details", "summary", "figcaption", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dt", "dd", "tr", "th", "td"),
    # The names that trafilatura gives them.
    *("head", "quote", "list", "item", "row", "cell"),
}
_LINE_BREAKS = {"br", "lb"}
_NOT_PROSE = {"pre", "script", "style"}


def paragraphs_in(markup: str) -> list[str]:
    """Each heading, paragraph, list item and table cell. Code blocks are left out."""
    parser = _Paragraphs()
    # A last tag flushes the text. close() would too, but takes quadratic time over unfinished tags.
    parser.feed(markup + "<p>")
    return ["".join(pieces) for pieces in parser.paragraphs]


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[list[str]] = [[]]
        self._skipping: str | None = None
        self._after_break = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _NOT_PROSE:
            self._skipping = self._skipping or tag
        # Two line breaks in a row are how many pages end a paragraph.
        if tag in _BLOCKS or tag == "pre" or (tag in _LINE_BREAKS and self._after_break):
            self.paragraphs.append([])
        elif tag in _LINE_BREAKS:
            self.paragraphs[-1].append(" ")
            self._after_break = True

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipping:
            self._skipping = None
        if tag in _BLOCKS:
            self.paragraphs.append([])

    def handle_data(self, data: str) -> None:
        if self._skipping is None:
            self.paragraphs[-1].append(data)
            self._after_break = self._after_break and data.isspace()
