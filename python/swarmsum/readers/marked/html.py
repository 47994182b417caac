"""Web pages: their article, and what their head says of it."""

import json
import re
import warnings
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import Any

from lxml.html import HTMLParser

from ...errors import InputError, import_extra
from ...records import Document
from ..blocks import assemble
from ..citing import citation
from ..decoding import decode
from ..source import Source
from ..transcripts import with_speakers
from .article import article_pieces
from .breaks import with_lines_apart
from .css import adopt_saved_sheets
from .walker import parse

_CHARSET = re.compile(rb"""(?i)<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]+)""")
_HEADLINES = "//h1[not(ancestor::header) or ancestor::article or ancestor::main]"
_DATES = ("article:published_time", "datepublished", "citation_publication_date", "dc.date", "dcterms.date")

# trafilatura imports what it would download with, which warns that it has no support for proxies.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def documents(source: Source) -> list[Document]:
    trafilatura = import_extra("trafilatura", "files", source.name)
    declared = match[1].decode() if (match := _CHARSET.search(source.data, 0, 65536)) else None
    page = parse(decode(source.data, source.name, source.options.encoding, declared), source.name, HTMLParser)
    cited = _citation(page)
    adopt_saved_sheets(page, Path(source.path).parent)
    try:
        document = assemble(
            with_lines_apart(with_speakers(article_pieces(page, trafilatura))), source.name, **cited
        )
    except RecursionError:
        raise InputError(f"{source.name} is nested too deeply: save it as plain text") from None
    if not document.text:
        raise InputError(
            f"{source.name} has no article text: if scripts fill the page in, save it from a browser"
        )
    return [document]


def _citation(page: Any) -> dict[str, Any]:
    said = {key: unescape(value) for key, value in _linked_data(page).items() if isinstance(value, str)}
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
    return citation(
        title,
        first("og:site_name", "publisher", "author", "citation_author", "dc.creator"),
        first(*_DATES, "date", path="//time[@pubdate or @itemprop='datePublished']/@datetime"),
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
