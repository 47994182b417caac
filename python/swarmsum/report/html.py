"""The summary beside its sources, as one page that has no script and loads nothing."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from importlib.resources import files

from ..readers.scripts import is_right_to_left
from ..records import Sentence, Summary
from .citations import citations, source_name
from .escape import terminal_text
from .formats import Summaries
from .labels import labels_for
from .plot import convergence_plot

# Each source has a colour as well as a number. Neighbours in this list are far apart on the wheel.
_HUES = (212, 32, 150, 325, 265, 52, 185, 5)
# With more than this many, the documents that are not quoted are folded away.
_UNQUOTED_SHOWN = 6


def page(summary: Summary) -> str:
    return page_of({None: summary})


def page_of(summaries: Summaries) -> str:
    """One page for one summary, or for one of each group."""
    language = Counter(summary.language for summary in summaries.values()).most_common(1)[0][0]
    labels = labels_for(language)
    title = labels.summary if None in summaries else labels.summaries
    views = [_View(summary, group, f"g{n}") for n, (group, summary) in enumerate(summaries.items(), 1)]
    links = "".join(f'<a href="#{view.id}"><bdi>{view.title}</bdi></a>' for view in views)
    contents = (
        "" if None in summaries else f'<header class="contents"><h1>{title}</h1><nav>{links}</nav></header>'
    )
    direction = _direction(" ".join(summary.text for summary in summaries.values()) or title)
    return f"""<!doctype html>
<html lang="{_text(language)}" {direction}>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{files(__package__).joinpath("page.css").read_text(encoding="utf-8")}</style>
</head>
<body>
{contents}<main>
{"".join(view.section() for view in views)}</main>
</body>
</html>
"""


def notebook_view(summary: Summary) -> str:
    """The sentences and their sources. It has no style sheet or ids, so it takes the notebook's theme."""
    cited = citations(summary)
    quiet = "opacity:.7;font-size:.85em"
    sentences = "".join(
        f'<p {_direction(s.text)} style="margin:0 0 .5em;text-align:start">{_text(s.line)} '
        f'<span style="{quiet}">[{cited[s.document].number}]</span></p>'
        for s in summary.sentences
    )
    sources = "&emsp;".join(f"[{number}]&nbsp;<bdi>{_text(name)}</bdi>" for number, name in cited.values())
    # These classes keep MathJax from reading the text between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" {_language(summary)} '
        'style="max-width:48em;line-height:1.6;border-inline-start:3px solid #3b82c4;padding:.2em 1em">'
        f'{sentences}<div style="{quiet}">{sources or labels_for(summary.language).empty}</div></div>'
    )


class _View:
    """One summary's part of the page."""

    def __init__(self, summary: Summary, group: str | None, id: str) -> None:
        self.summary = summary
        self.labels = labels_for(summary.language)
        self.title = self.labels.summary if group is None else _text(group)
        self.level = 1 if group is None else 2
        self.id = id
        self.cited = citations(summary)
        self.names = [source_name(document.name, index) for index, document in enumerate(summary.documents)]
        self.folder_length = _shared_folder_length(self.names)
        self.unquoted = [index for index in range(len(summary.documents)) if index not in self.cited]
        self.quoted: defaultdict[int, list[tuple[int, Sentence]]] = defaultdict(list)
        for position, sentence in enumerate(summary.sentences, 1):
            self.quoted[sentence.document].append((position, sentence))

    def section(self) -> str:
        summary, labels = self.summary, self.labels
        return f"""<section id="{self.id}" {_language(summary)}>
<header><h{self.level}><bdi>{self.title}</bdi></h{self.level}>{self._figures()}</header>
<div class="overview">
{self._sentences()}
{self._panel(labels.key_terms, self._key_terms())}
{self._panel(labels.share, self._shares())}
{self._panel(labels.search, self._search())}
</div>
<div class="sources">
{self._panel(labels.sources, self._sources())}
</div>
<footer><code dir="ltr">{_text(summary.signature)}</code></footer>
</section>
"""

    def _panel(self, heading: str, content: str) -> str:
        tag = f"h{self.level + 1}"
        return content and f'<{tag} class="label">{heading}</{tag}>\n{content}'

    def _figures(self) -> str:
        summary, labels = self.summary, self.labels
        words = _words(document.text for document in summary.documents)
        figures = {
            labels.sentences: f"<b>{len(summary.sentences):,}</b>",
            labels.words: f"<b>{_words([summary.text]):,}</b> {labels.of} {words:,}",
            labels.sources: f"<b>{len(self.cited):,}</b> {labels.of} {len(summary.documents):,}",
        }
        items = (f'<div><dt>{name}</dt><dd dir="auto">{value}</dd></div>' for name, value in figures.items())
        return f"<dl>{''.join(items)}</dl>"

    def _sentences(self) -> str:
        if not self.summary.sentences:
            return f'<p class="note">{self.labels.empty}</p>'
        items = "\n".join(
            f'<li id="{self.id}-s{position}" {self._hue(s.document)} {_direction(s.text)}>'
            f'<a href="#{self.id}-m{position}" title="{_text(self.cited[s.document].name)}">'
            f"{self._badge(s.document)}<span>{_text(s.line)}</span></a></li>"
            for position, s in enumerate(self.summary.sentences, 1)
        )
        note = (
            f'<p class="note">{self.labels.query_missed}</p>' if self.summary.query_matched is False else ""
        )
        return f'{note}<ol class="summary">\n{items}\n</ol>'

    def _key_terms(self) -> str:
        terms = "".join(f"<li><bdi>{_text(term)}</bdi></li>" for term in self.summary.key_terms)
        return terms and f'<ul class="terms">{terms}</ul>'

    def _shares(self) -> str:
        words = {index: _words(s.text for _, s in self.quoted[index]) for index in self.cited}
        total = sum(words.values()) or 1
        shown = [*self.cited, *(self.unquoted if len(self.unquoted) <= _UNQUOTED_SHOWN else ())]
        rows = "\n".join(
            f'<li {self._hue(index)}><a href="#{self.id}-d{index}">{self._badge(index)}{self._name(index)}'
            f'<span class="bar"><span style="width:{words.get(index, 0) / total:.1%}"></span></span>'
            f'<span class="percent">{words.get(index, 0) / total:.0%}</span></a></li>'
            for index in shown
        )
        return f'<ul class="shares">\n{rows}\n</ul>' if self.cited else ""

    def _search(self) -> str:
        plot = convergence_plot(self.summary.trace, self.labels.search)
        proof = f" ({self.labels.optimal})" if self.summary.optimal else ""
        return plot and (
            f'<figure>{plot}<figcaption dir="auto">'
            f"{self.labels.objective}: <bdi>{self.summary.objective:.5g}</bdi>{proof}</figcaption></figure>"
        )

    def _sources(self) -> str:
        quoted, unquoted = ("\n".join(map(self._source, group)) for group in (self.cited, self.unquoted))
        if len(self.unquoted) > _UNQUOTED_SHOWN:
            heading = f"<summary>{self.labels.not_quoted} ({len(self.unquoted):,})</summary>"
            unquoted = f"<details>{heading}\n{unquoted}</details>"
        return quoted + unquoted

    def _source(self, index: int) -> str:
        text = self.summary.documents[index].text
        pieces, end = [], 0
        for position, sentence in sorted(self.quoted[index], key=lambda pair: pair[1].start):
            pieces.append(
                f"{_text(text[end : sentence.start])}"
                f'<a href="#{self.id}-s{position}" title="{self.labels.back}">'
                f'<mark id="{self.id}-m{position}">{_text(sentence.text)}</mark></a>'
            )
            end = sentence.end
        body = "".join([*pieces, _text(text[end:])]).strip()
        return (
            f'<article id="{self.id}-d{index}" {self._hue(index)}>'
            f"<header>{self._badge(index)}{self._name(index)}</header>"
            f'<div class="text" {_direction(text)}>{body}</div></article>'
        )

    def _name(self, index: int) -> str:
        """The document's name, without the folder that all of them share."""
        name = self.names[index]
        return (
            f'<span class="name" title="{_text(name)}"><bdi>{_text(name[self.folder_length :])}</bdi></span>'
        )

    def _badge(self, index: int) -> str:
        return f'<span class="badge">{self.cited[index].number if index in self.cited else "–"}</span>'

    def _hue(self, index: int) -> str:
        if index not in self.cited:
            return 'class="unquoted"'
        return f'style="--hue:{_HUES[(self.cited[index].number - 1) % len(_HUES)]}"'


def _text(text: str) -> str:
    """Users' text, safe in an element or a quoted attribute."""
    return html.escape(terminal_text(re.sub("\r\n|[\r\v\f\x1c-\x1f\x85]", "\n", text)))


def _language(summary: Summary) -> str:
    return (
        f'lang="{_text(summary.language)}" {_direction(summary.text or labels_for(summary.language).empty)}'
    )


def _direction(text: str) -> str:
    return 'dir="rtl"' if is_right_to_left(text[:5000]) else 'dir="ltr"'


def _shared_folder_length(names: list[str]) -> int:
    folder = names[0][: names[0].rfind("/") + 1] if names else ""
    return len(folder) if all(name.startswith(folder) and name != folder for name in names) else 0


def _words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)
