"""The candidate filter. It runs once for each distinct shape of sentence, and never sees its words.

The facts that make up a shape are listed in `rust/text/sentence.rs` and `rust/analysis/shape.rs`.
"""

from functools import lru_cache

from .. import _core

SOUND, DEPENDENT, WEAK, FURNITURE = range(4)

_BITS = {name.lower(): bit for name, bit in _core.flags()[1].items()}


class _Shape:
    __slots__ = ("_bits",)

    def __init__(self, bits: int) -> None:
        self._bits = bits

    def __getattr__(self, fact: str) -> bool:
        return self._bits & _BITS[fact] != 0


@lru_cache(maxsize=8192)
def grade(bits: int) -> int:
    """How fit a sentence of this shape is to stand in a summary."""
    shape = _Shape(bits)
    if _is_heading(shape) or _is_credit(shape) or _is_date_line(shape):
        return FURNITURE
    if _is_fragment(shape):
        return WEAK
    leans = (
        shape.looks_back
        or shape.pronoun_subject
        or shape.cut_at_start
        or (shape.demonstrates and not shape.first_in_document)
    )
    return DEPENDENT if leans else SOUND


def _is_heading(shape: _Shape) -> bool:
    if not shape.block_under_30_words or (shape.first_block and shape.last_block):
        return False
    if shape.first_block and shape.next_block_dated:
        return True
    # Among reviews and chat lines that have no full stops, a line without one is not a heading.
    if not shape.amid_punctuated or (shape.list_item and not shape.first_block):
        return shape.first_block and shape.title_case and not shape.block_terminated and not shape.list_item
    if shape.first_block:
        return (
            not shape.block_terminated or shape.block_asks or (shape.title_case and not shape.amid_title_case)
        )
    is_open = not shape.block_terminated and not shape.terminated
    return shape.starts_block and (
        (is_open and shape.under_15_words)
        or (shape.ends_abbreviated and shape.ends_block and shape.under_7_words)
    )


def _is_date_line(shape: _Shape) -> bool:
    if shape.starts_block and not shape.ends_block and not shape.terminated and shape.under_7_words:
        return not shape.list_item
    alone = shape.first_block and shape.last_block
    return shape.block_dated and not alone and (not shape.block_terminated or shape.under_7_words)


def _is_credit(shape: _Shape) -> bool:
    """Bylines, captions, credits and notes."""
    if shape.bracketed:
        return True
    if _stands_alone(shape) and (shape.next_block_credits or (shape.before_body and _is_label(shape))):
        return True
    if shape.under_15_words and (
        shape.has_address or (shape.opens_with_credit and (shape.labelled or shape.title_case))
    ):
        return True
    return shape.credits and shape.under_25_words


def _stands_alone(shape: _Shape) -> bool:
    return shape.starts_block and shape.ends_block and shape.under_25_words and not shape.list_item


def _is_label(shape: _Shape) -> bool:
    """Such as "The north pier in Whitby after the storm." among an article's paragraphs."""
    amid_article = shape.among_blocks and shape.amid_punctuated
    return (
        shape.lacks_verb
        and shape.names_things
        and (shape.under_15_words or shape.mostly_names)
        and amid_article
        and _stands_alone(shape)
    )


def _is_fragment(shape: _Shape) -> bool:
    return (
        shape.under_4_words
        or shape.symbolic
        or shape.starts_with_comma
        or shape.cites_part
        or (shape.opens_with_quote and shape.under_15_words)
        or (shape.opens_with_number and shape.lacks_verb and shape.under_7_words and not shape.list_item)
        or _is_label(shape)
        or shape.question
        or shape.ends_with_colon
        or shape.unbalanced
        or (shape.cut_at_end and not shape.first_in_document and not shape.cut_at_start)
        or (shape.starts_lowercase and shape.amid_capitalised and not shape.cut_at_start)
        or (shape.under_7_words and shape.amid_punctuated and not shape.terminated)
    )
