"""Web pages. The walker reads every block, and trafilatura says which of them are the article."""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, compress, count, pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

from lxml import etree
from lxml.html import HTMLParser

from ...errors import InputError, import_extra
from ...records import Document
from ..blocks import Piece, assemble
from ..citing import citation
from ..decoding import decode
from ..source import Source
from .css import adopt_saved_sheets
from .walker import INLINE, parse, pieces_in

_CHARSET = re.compile(rb"""(?i)<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]+)""")
# Removed beforehand, because on a short page trafilatura takes whatever text there is.
_NOT_ARTICLE = (
    "//nav | //aside | //footer | //script | //noscript | //template | //dialog"
    " | //header[not(ancestor::article or ancestor::main)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='dialog']"
)
_ARTICLES = (
    "//article[not(ancestor::article or ancestor-or-self::*[not(self::body or self::html)]"
    "[starts-with(@class, 'comment') or starts-with(@id, 'comment') or contains(@class, 'related')])]"
)
_HEADLINES = "//h1[not(ancestor::header) or ancestor::article or ancestor::main]"
_LEADS_ON = re.compile(r"[.:!?。]\s*$")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LETTERS_COMPARED = 24
_MOST_BOXES = 7
_LONGEST_GAP = 30

# trafilatura imports what it would download with, which warns that it has no support for proxies.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def documents(source: Source) -> list[Document]:
    trafilatura = import_extra("trafilatura", "files", source.name)
    declared = match[1].decode() if (match := _CHARSET.search(source.data, 0, 65536)) else None
    page = parse(decode(source.data, source.name, source.options.encoding, declared), source.name, HTMLParser)
    cited = _citation(page)
    for element in page.xpath(_NOT_ARTICLE):
        if element.tag not in ("html", "body"):
            element.tag = "template"
    etree.strip_elements(page, "template", with_tail=False)
    adopt_saved_sheets(page, Path(source.path).parent)
    pieces = pieces_in(page)
    try:
        wanted = set(map(str.strip, _article_texts(page, trafilatura)))
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply: save it as plain text") from None
    document = assemble(_chosen(pieces, wanted), source.name, **cited)
    if not document.text:
        raise InputError(
            f"{source.name} has no article text: if scripts fill the page in, save it from a browser"
        )
    return [document]


def _article_texts(page: Any, trafilatura: Any) -> Iterator[str]:
    # trafilatura deletes some of these with their text.
    etree.strip_tags(page, *(INLINE - {"a", "br", "img"}))
    etree.strip_attributes(page, "colspan", "rowspan")
    # trafilatura keeps one article of several.
    if len(articles := page.xpath(_ARTICLES)) > 1:
        for article in articles:
            blocks = article.iter("p", "li", "div", "blockquote")
            yield from (each.text_content() for each in blocks if (each.text or "").strip())
    options = trafilatura.settings.Extractor(output_format="python", comments=False, recall=True, fast=True)
    # Otherwise a short article is replaced by the page's whole text.
    options.min_extracted_size = 1
    if (found := trafilatura.bare_extraction(page, options=options)) is not None:
        yield from found.body.itertext()
        yield from ("".join(row.itertext()) for row in found.body.iter("row", "p", "item"))


def _keys(text: str) -> tuple[str, ...]:
    """A block's first and last letters, which are the same however its inside is rendered."""
    text = text.strip()
    head, tail = (_NOT_LETTERS.sub("", normalize("NFKC", each)) for each in (text[:80], text[-80:]))
    return head[:_LETTERS_COMPARED] or text, tail[-_LETTERS_COMPARED:] or text


def _chosen(pieces: list[Piece], wanted: set[str]) -> list[Piece]:
    """The article's pieces, with the headings above them and the tables, lists and code among them."""
    whole = wanted.intersection(piece.text.strip() for piece in pieces)
    keys = {key for text in wanted - whole for key in _keys(text)}
    kept = [
        bool(each.text) and (each.text.strip() in whole or not keys.isdisjoint(_keys(each.text)))
        for each in pieces
    ]
    # A news page has a box or two inside its article. Many gaps with sentences in them are a manual's text.
    gaps = [range(a + 1, b) for a, b in pairwise(compress(count(), kept)) if b - a <= _LONGEST_GAP]
    if sum(any(_is_sentence(pieces[index]) for index in gap) for gap in gaps) > _MOST_BOXES:
        for index in chain(*gaps):
            kept[index] = True
    for index in range(1, len(pieces)):
        kind = pieces[index].kind
        # A short item that trafilatura left out is a link in a menu.
        is_listed = kind == pieces[index - 1].kind == "item" and len(pieces[index].text) > 50
        follows = is_listed or kind in ("code", "header", "row")
        kept[index] |= kind == "code" and any(kept[max(index - 3, 0) : index])
        # trafilatura loses prose that stands bare after a listing or a table.
        if kind == "paragraph" and (pieces[index - 1].kind == "code" or not pieces[index - 1].text):
            follows = _is_sentence(pieces[index])
        kept[index] |= kept[index - 1] and (follows or not pieces[index].text)
    for index in reversed(range(len(pieces) - 1)):
        kept[index] |= kept[index + 1] and pieces[index].kind in ("heading", "header")
    return [piece for piece, is_kept in zip(pieces, kept, strict=True) if is_kept]


def _is_sentence(piece: Piece) -> bool:
    return piece.kind != "caption" and len(piece.text) > 35 and _LEADS_ON.search(piece.text[-50:]) is not None


def _citation(page: Any) -> dict[str, Any]:
    said = _linked_data(page)
    for meta in page.iter("meta"):
        name = meta.get("property") or meta.get("name") or meta.get("itemprop") or ""
        said.setdefault(name.lower(), meta.get("content"))

    def first(*names: str, path: str = "''") -> Any:
        return next(filter(None, map(said.get, names)), None) or page.xpath(f"normalize-space({path})")

    title = first("citation_title", "og:title", "headline", path="//title[not(ancestor::svg)]")
    # A page's title often has the site's name after its headline. Several headings are those of sections.
    headlines = [each.xpath("normalize-space()") for each in page.xpath(_HEADLINES) or page.iter("h1")]
    if citation(title)["title"] is None:
        title = headlines[0] if len(headlines) == 1 else ""
    elif headlines and headlines[-1] in str(title) and 2 * len(headlines[-1]) > len(str(title)):
        title = headlines[-1]
    dates = (
        "article:published_time",
        "datepublished",
        "citation_publication_date",
        "dc.date",
        "dcterms.date",
        "date",
    )
    return citation(
        title,
        first("og:site_name", "publisher", "author", "citation_author", "dc.creator"),
        first(*dates, path="//time[@pubdate or @itemprop='datePublished']/@datetime"),
        page.xpath("string(//link[@rel='canonical'][starts-with(@href, 'http')]/@href)") or first("og:url"),
    )


def _linked_data(page: Any) -> dict[str, Any]:
    """The fields of the JSON-LD record that has a headline."""
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            data = json.loads(script, strict=False)
            for record in data if isinstance(data, list) else data.get("@graph", [data]):
                if "headline" in record:
                    values = {k.lower(): v[0] if v and isinstance(v, list) else v for k, v in record.items()}
                    return {k: v.get("name") if isinstance(v, dict) else v for k, v in values.items()}
    return {}
