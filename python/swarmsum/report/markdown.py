"""Quotations and their sources in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable
from textwrap import indent
from typing import TYPE_CHECKING
from urllib.parse import quote

from .citations import Citation, Citations, place
from .escape import encodable, markdown_text, terminal_text

if TYPE_CHECKING:
    from ..records import Sentence


def sentence_list(sentences: Iterable[Sentence], cited: Citations) -> str:
    items = []
    for sentence in sentences:
        items.append(_item(sentence, cited))
        items += (indent(_item(other, cited, "*Disputed:* "), "  ") for other in sentence.disputed)
    return "\n".join(items)


def source_list(cited: Citations) -> list[str]:
    """The blocks that list the sources by number."""
    items = "\n".join(f"{citation.number}. {_source(citation)}" for citation in cited.values())
    return ["**Sources**", items] if cited else []


def reference(sentence: Sentence, cited: Citations) -> str:
    """Such as `[2, p. 12]`."""
    where = map(markdown_text, place(cited.timed(sentence)))
    return f"[{', '.join([str(cited[sentence.document].number), *where])}]"


def _item(sentence: Sentence, cited: Citations, label: str = "") -> str:
    line = sentence.line
    if sentence.kind != "code" and line == " ".join(line.split()):
        return f"- {label}{markdown_text(line)} {reference(sentence, cited)}"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", line))])
    lines = [*([label] if label else []), fence, *terminal_text(line).split("\n"), fence]
    return "- " + "\n  ".join([*lines, reference(sentence, cited)])


def _source(citation: Citation) -> str:
    shown = markdown_text(citation.title or citation.name)
    if citation.url:
        # An ampersand would otherwise start an entity, and `&copy;` would change the address.
        address = quote(encodable(citation.url), safe="%/:?#@!$&'*+,;=~")
        shown = f"[{shown}]({re.sub(r'&(?=#?[0-9A-Za-z]+;)', '&amp;', address)})"
    before = (citation.outlet, citation.when)
    after = (citation.title and citation.name, *(f"{name}: {cell}" for name, cell in citation.columns))
    return " · ".join(
        [*map(markdown_text, filter(None, before)), shown, *map(markdown_text, filter(None, after))]
    )
