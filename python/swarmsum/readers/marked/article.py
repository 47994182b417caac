"""Which of a page's blocks are its article: those that trafilatura finds, and the prose that it loses."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from itertools import chain, compress, takewhile
from typing import Any
from unicodedata import normalize

from lxml import etree

from ..blocks import Piece
from ..note_marks import without_endnote_marks
from .roles import INLINE
from .walker import walked

# Removed beforehand, because on a short page trafilatura takes whatever text there is.
_NOT_ARTICLE = etree.XPath(
    "//nav | //script[not(starts-with(@type, 'math/'))] | //noscript | //template | //dialog"
    " | //header[not(ancestor::article or ancestor::main or (.//h1 and .//p[string-length() > 80]))]"
    " | //*/@role[.='navigation' or .='banner' or .='contentinfo' or .='dialog']/.."
)
# These are at most the article's notes.
_ASIDES = etree.XPath(
    "//footer[not(ancestor::blockquote)]"
    " | //aside[not(contains(@class, 'note') or contains(@class, 'warning') or @role='note')]"
)
# Model-written: words in the class or id of what surrounds an article. The others may also be its subject.
_SURE_FURNITURE = re.compile(
    r"(?<![a-z])(ads?|advert\w*|sponsored|promo|cookies?|consent|gdpr|modal|pop(up)?|overlay|paywall"
    r"|newsletter|subscribe|sign.?(up|in)|log.?in|teasers?|recirc\w*|outbrain|taboola|byline)(?![a-z])"
    r"|comment(?!ar)|disqus|masthead|breadcrumb|copyright"
)
_FURNITURE = re.compile(
    r"(?<![a-z])(sponsor\w*|promo\w*|subscri\w+|banner|bio|shar(e|ing)|social|follow|related|recommend\w*"
    r"|popular|trending|author|credits?|tags|video|player|help)(?![a-z])"
    rf"|side.?bar|widget|foot(?!n|b)|menu|nav(?![ay])|caption|gallery|{_SURE_FURNITURE.pattern}"
)
_READ_ON = re.compile(r"(?i)\b(related|more|also|next|share|follow us|tags|popular|recommended)\b")
_HEADINGS = ("h1", "h2", "h3", "h4")
_SECTIONS = etree.XPath("//*[@id][h1 or h2 or h3 or h4]")
_IS_IN_ARTICLE = etree.XPath("boolean(ancestor::article and following-sibling::p)")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
# A blog lists a post's author and subjects among its classes.
_POST_CLASS = re.compile(r"\b(author|category|tag|format)-\S+")
_IS_IN_A_PART = etree.XPath(
    "boolean(ancestor-or-self::*[self::main or self::article or self::section or self::header"
    " or contains(@class, 'footnote')])"
)
_SENTENCE_END = re.compile(r"[.:!?。！？؟।][\"”’»)]?\s*$")
_SHORTEST_SENTENCE = 20
_LONGEST_LABEL = 200
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LETTERS_COMPARED = 24


def article_pieces(page: Any, trafilatura: Any) -> list[Piece]:
    # They keep their places for now, since a style sheet may count them.
    for element in (unwanted := [e for e in _NOT_ARTICLE(page) if e.tag not in ("html", "body")]):
        element.clear(keep_tail=True)
    _drop_ids_made_from_headings(page)
    pieces, holders, marks = walked(page)
    _remove(unwanted, page)
    wanted = set(map(str.strip, _found_texts(page, trafilatura)))
    whole = wanted.intersection(piece.text.strip() for piece in pieces)
    keys = {key for text in wanted - whole for key in _keys(text)}
    aside = {each for box in _ASIDES(page) for each in box.iter()}
    kept = [
        bool(text) and holder not in aside and (text.strip() in whole or not keys.isdisjoint(_keys(text)))
        for (text, *_), holder in zip(pieces, holders, strict=True)
    ]
    around: set[Any] = set()
    for holder in compress(holders, kept):
        around.update(_boxes(holder, around))
    is_content = _content_test(around)
    is_introduced = False
    for index, (piece, holder) in enumerate(zip(pieces, holders, strict=True)):
        follows = index > 0 and kept[index - 1]
        is_introduced = piece.kind == "item" and follows and (is_introduced or _introduces(pieces[index - 1]))
        kept[index] |= holder not in aside and (
            (follows and (piece.kind in ("code", "header", "row") or not piece.text))
            or (is_introduced and not any(map(_is_furniture, _boxes(holder, around))))
            or (_is_prose(piece, holder, follows) and is_content(holder))
        )
    for index in reversed(range(len(pieces) - 1)):
        is_heading = pieces[index].kind in ("heading", "header") and holders[index] not in aside
        kept[index] |= kept[index + 1] and is_heading
    for index in _boxed_prose(pieces, holders, kept, around):
        kept[index], pieces[index] = True, Piece(pieces[index].text, "note")
    return list(compress(without_endnote_marks(pieces, marks), kept))


def _drop_ids_made_from_headings(page: Any) -> None:
    """One such as "cookies" says only what a section is about. Alone, that of "comments" may be readers'."""
    named = [box for box in _SECTIONS(page) if _is_slug(box.get("id"), next(box.iterchildren(*_HEADINGS)))]
    for box in named:
        if len(named) > 2 or "-" in box.get("id") or (_IS_IN_ARTICLE(box) and "comment" not in box.get("id")):
            del box.attrib["id"]


def _is_slug(name: str, heading: Any) -> bool:
    letters, title = (_NOT_LETTERS.sub("", each.lower()) for each in (name, heading.text_content()))
    return letters == title or ("-" in name and letters in title)


def _boxed_prose(pieces: list[Piece], holders: list[Any], kept: list[bool], around: set[Any]) -> list[int]:
    """Sentences inside the article, in boxes that look like furniture. One may be a correction."""
    places = [index for index, is_kept in enumerate(kept) if is_kept]
    homes = around & {holders[index].getparent() for index in places}
    homes |= {each for each in around if each.tag == "article"}
    return [
        index
        for index, (piece, holder) in enumerate(zip(pieces, holders, strict=True))
        if places
        and not kept[index]
        and _is_prose(piece, holder, follows=False)
        and (places[0] < index < places[-1] or not homes.isdisjoint(holder.iterancestors()))
        and not _is_links(holder)
        and not any(_is_furniture(box, _SURE_FURNITURE) for box in _boxes(holder, around))
    ]


def _remove(elements: list[Any], page: Any) -> None:
    for element in elements:
        element.tag = "template"
    etree.strip_elements(page, "template", with_tail=False)


def _found_texts(page: Any, trafilatura: Any) -> Iterator[str]:
    # trafilatura deletes some of these with their text.
    etree.strip_tags(page, *(INLINE - {"a", "br", "img"}))
    page = copy(page)
    _remove(_ASIDES(page), page)
    etree.strip_attributes(page, "colspan", "rowspan")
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


def _is_prose(piece: Piece, holder: Any, follows: bool) -> bool:
    """A sentence, or a shorter line that carries on from the article."""
    if piece.kind in ("note", "code") or len(piece.text) > _LONGEST_LABEL or holder.tag == "h1":
        return True
    is_paragraph = holder.tag in ("p", "li", "dt", "dd", "summary", "blockquote")
    if _SENTENCE_END.search(piece.text[-50:]):
        return follows or is_paragraph or len(piece.text) >= _SHORTEST_SENTENCE
    return follows and is_paragraph


def _introduces(piece: Piece) -> bool:
    """Whether a list after it is part of what it says, even if each item is a link."""
    return piece.text.rstrip().endswith((":", "：")) and not _READ_ON.search(piece.text[-60:])


def _boxes(holder: Any, around: set[Any]) -> Iterator[Any]:
    """The elements that hold a block, short of those that hold the article too."""
    outward = chain([holder], holder.iterancestors())
    return takewhile(lambda each: each not in around and each.tag != "body", outward)


def _content_test(around: set[Any]) -> Callable[[Any], bool]:
    """Tells a block that is neither links nor in a box of furniture."""
    is_furniture = cache(_is_furniture)
    # A page that marks its article as one has marked the rest of its text too.
    is_marked = any(each.tag in ("main", "article") for each in around)

    @cache
    def is_content(holder: Any) -> bool:
        if is_marked and not _IS_IN_A_PART(holder):
            return False
        return not _is_links(holder) and not any(map(is_furniture, _boxes(holder, around)))

    return is_content


def _is_furniture(box: Any, words: re.Pattern[str] = _FURNITURE) -> bool:
    classes, name = (_CAMEL_HUMP.sub("_", box.get(each, "")).lower() for each in ("class", "id"))
    if box.tag == "article":
        classes = _POST_CLASS.sub("", classes)
    return box.tag in ("a", "form") or words.search(f"{classes} {name}") is not None


def _is_links(holder: Any) -> bool:
    if holder.find("a") is None:
        return False
    linked, plain = ("".join(holder.xpath(path)).split() for path in ("a[@href]//text()", "text()"))
    return sum(map(len, linked)) > sum(map(len, plain))
