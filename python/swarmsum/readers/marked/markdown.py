"""Markdown, with its common extensions and its front matter."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from itertools import islice
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ...records import Document
from ..blocks import Piece, assemble, without_terminal_codes
from ..citing import citation
from ..source import Source
from ..transcripts import with_speakers
from .breaks import with_lines_apart
from .ruled_tables import with_piped_tables
from .walker import parse, pieces_in

_FRONT_MATTER = re.compile(
    r"""(?mx)\s*(---|\+\+\+)[ \t]*\n
    (?=[\w-]+\ *[:=]|\#)  # a key or a comment, since --- alone is a rule
    (?:(?![^\W\d][^:=\n]*[.!?。]$).*\n)*?  # lines that are not prose
    (\1|\.\.\.)[ \t]*$"""
)
_FIELD = re.compile(
    r"""(?mx)^(\w+)\ *[:=]
    (?:\ *\n\ *-\ |\ *)\[?  # of a list, the first item is taken
    (?:"(.*?)" | '(.*)' | ([^|>{\s].*?))
    (?:\] | ,\ *".* | \ \#.*)?\ ?$"""
)
# What CommonMark leaves in the text.
_EXTENSIONS = re.compile(
    r"\[\^[\w-]{1,40}\]"  # a note's mark
    r"|^\s*\[([xX]|![A-Za-z]+)\][+-]?(?=\s|$)"  # a tick or an alert
    r"|^:{3,} ?\w*|(?<!:):{3,}+$"  # a container's fences
    r"|\{[#.][a-z][\w #.=:-]{0,99}\}$"  # attributes
)
_EMPTY_BOX = re.compile(r"^\s*\[ \](?=\s)")
# These keep their stars and backslashes.
_VERBATIM = re.compile(
    r"\$\$[^$`]{1,2000}\$\$|\$(?![\s\d])[^$`<~\n]{1,200}(?<!\s)\$(?!\d)"  # a formula
    r"|(?<=[\d)])\*\*?(?=[\d(])|(?<=[A-Za-z])\*(?=\d)|(?<=\d)\*(?=[A-Za-z])"  # 2*3*4 is not 234
    r"|__[a-z]{1,20}__(?=\.py|\()"
)
_UNSEEN = re.compile(
    r"(?<!~)~~(?!\s)[^~`]{1,500}(?<![\s\\])~~(?!~)"  # struck, though CommonMark's rules of spacing miss it
    r"|(?<![^\s(])~(?![\s/])[^~`\n]{1,200}(?<=[\w.])~(?![\w~/])"  # GitHub's ~short form~
    r"|(?s:\{/\*.{0,2000}?\*/\})"  # MDX's comment
)
# These may span paragraphs, so they are found in the HTML, where a tag that its paragraph left open is text.
_UNSEEN_STRETCH = re.compile(
    r"""(?isx)(?=[<&%{])(?:  # looking ahead is three times as fast
    (?P<code><code[^<]*+)
    | (?:<|&lt;)(del|s|strike)(?:>|&gt;|\ \w+=) (?:(?!(?:<|&lt;)\2\b).)*? </\2>
    | (?<![\d%])%%  # Obsidian's comment
        (?!(?<=\w\ %%)\ \w(?:(?!%%).)*?</p>)  # which an operator, as in a %% b, does not open
        (?:<code[^<]*+|(?!%%).)*+
        (?!(?<=[\s>])%%\w)%%  # and %%time does not close
    | \{%\ comment\ %\} (?:(?!\{%\ comment).)*? \{%\ endcomment\ %\}  # Liquid's
    )"""
)
_BLOCK_TAG = re.compile(r"</?(?:p|h\d|[uo]l|li|blockquote|div|table|t[rdh])\b[^<>]*>")
_TAG_NAME = re.compile(r"</?([\w:-]+)")
# In CommonMark, one of these that is never closed takes the rest of the file with it.
_RAW_BLOCKS = {"<!--": "-->", **{f"<{tag}": f"</{tag}>" for tag in ("script", "style", "pre", "textarea")}}


def documents(source: Source) -> list[Document]:
    text = without_terminal_codes(source.text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = {key.lower(): "".join(value) for key, *value in _FIELD.findall(front[0][:10_000])}
        text = text[front.end() :]
    text = with_piped_tables(text)
    lowered = text.lower()
    last_closed = {opening: lowered.rfind(closing) for opening, closing in _RAW_BLOCKS.items()}
    markup = _UNSEEN_STRETCH.sub(_emptied, _parser().render(text, {"closed": last_closed}))
    pieces = [_without_extensions(piece) for piece in pieces_in(parse(markup, source.name))]
    headline = next((each.text for each in pieces[:1] if each.level == 1), None)
    author = fields.get("author") or fields.get("authors")
    url = fields.get("url") or fields.get("canonical_url") or fields.get("source")
    cited = citation(fields.get("title") or headline, author, fields.get("date"), url)
    return [assemble(with_lines_apart(with_speakers(pieces)), source.name, **cited)]


def _emptied(stretch: re.Match[str]) -> str:
    return stretch["code"] or "".join(_BLOCK_TAG.findall(stretch[0]))


def _without_extensions(piece: Piece) -> Piece:
    text = piece.text
    if piece.kind == "code" or not ("[" in text or "::" in text or "{" in text or "$$" in text):
        return piece
    if text.startswith("$$") and text.rstrip().endswith("$$"):
        return Piece(text, "code")
    # Without its box, "[ ] Budget approved" would say that it was.
    return piece._replace(text=_EMPTY_BOX.sub("☐", _EXTENSIONS.sub("", text)))


@cache
def _parser() -> MarkdownIt:
    # Lists nest two levels of tokens at a time, and whatever is deeper than the limit is dropped.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.use(admon_plugin).use(footnote_plugin, inline=False, move_to_end=False).disable("footnote_ref")
    parser.add_render_rule("footnote_reference_open", lambda *_: "<div class=footnote>")
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div>")
    parser.inline.ruler.after("text", "kept_or_unseen", _kept_or_unseen)
    parser.block.ruler.at("html_block", _closed_html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.add_render_rule("html_inline", _inline_html)
    parser.add_render_rule("softbreak", _soft_break)
    return parser


def _soft_break(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """A line that may open with a speaker's name, or that follows a name and a time, stays a line."""
    # The first line of a callout is its title.
    if tokens[0].content.startswith("[!") and all(each.type != "softbreak" for each in islice(tokens, index)):
        return "<br><br>"
    below = "".join(each.content for each in tokens[index + 1 : index + 6])
    return "<br>" if ":" in tokens[index - 1].content[-9:] + below[:40] else "\n"


def _kept_or_unseen(state: StateInline, silent: bool) -> bool:
    kept = _VERBATIM.match(state.src, state.pos, state.posMax)
    if match := kept or _UNSEEN.match(state.src, state.pos, state.posMax):
        state.pending += kept[0] if kept and not silent else ""
        state.pos = match.end()
    return match is not None


def _closed_html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith("<", start):
        return False
    opening = state.src[start : start + 10].lower()
    is_open = any(opening.startswith(each) and last < start for each, last in state.env["closed"].items())
    return not is_open and html_block(state, line, end, silent)


def _inline_html(_: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """A tag is markup if it is closed in its paragraph. Otherwise the prose names it, as in Vec<String>."""
    if env.get("tokens") is not tokens:
        tags = (each.content.lower() for each in tokens if each.type == "html_inline")
        env.update(tokens=tokens, ends={tag[2:-1].strip() for tag in tags if tag.startswith("</")})
    tag = tokens[index].content
    name = match[1].lower() if (match := _TAG_NAME.match(tag)) else None
    is_markup = name in (None, "br", "img", "wbr", *env["ends"]) or tag.endswith("/>")
    return tag if is_markup or ("=" in tag and name in ("a", "span", "font")) else escape(tag)
