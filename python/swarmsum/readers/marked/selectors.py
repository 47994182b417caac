"""Which elements a CSS selector picks, in a time that grows only as the page does."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any

from cssselect2 import ElementWrapper, SelectorError, compile_selector_list

_NEAREST = 30
_MOST_SIBLINGS = 1000
_READS_ALL_SIBLINGS = re.compile(r"of-type|\sof\s|:has\(")


class Element(ElementWrapper):  # type: ignore[misc]
    """It knows only its nearest ancestors and elder siblings."""

    @cached_property
    def ancestors(self) -> list[Any]:
        return self._chain("parent")

    @cached_property
    def previous_siblings(self) -> list[Any]:
        return self._chain("previous")

    def _chain(self, link: str) -> list[Any]:
        chain = [self]
        while len(chain) <= _NEAREST and (further := getattr(chain[-1], link)):
            chain.append(further)
        return chain[1:]

    def matches_selector(self, selector: str) -> bool:
        if len(self.etree_siblings) > _MOST_SIBLINGS and _READS_ALL_SIBLINGS.search(selector):
            return False
        return any(each.test(self) for each in _compiled(selector))


def wrapped(page: Any, wanted: Collection[Any]) -> Iterator[Element]:
    """The wanted elements. Only the branches that hold them are walked."""
    holders: set[Any] = set()
    for element in wanted:
        holders.update(takewhile(lambda each: each not in holders, element.iterancestors()))
    waiting = [Element.from_html_root(page)]
    for each in waiting:
        if each.etree_element in wanted:
            yield each
        if each.etree_element in holders:
            waiting += each.iter_children()


@lru_cache(maxsize=1024)
def _compiled(selector: str) -> list[Any]:
    """Nothing for a selector that a browser would ignore too, or that styles no element's own text."""
    try:
        return [each for each in compile_selector_list(selector) if not each.pseudo_element]
    except (SelectorError, NotImplementedError, SyntaxError):
        return []
