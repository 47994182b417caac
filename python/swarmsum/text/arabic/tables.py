"""The grammar compiled into three look-ups, one for each part of a word: head, body and tail.

The body runs from the first written radical to the last. The head is the clitics and pattern letters before
it, and the tail is the pattern letters, ending and pronoun after it. In وباستخداماتها they are وباست, خدام
and اتها. A head names the shapes of body that can follow it and, for each, the families of tail that complete
the word. Shapes and families are numbered as they are met.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, repeat
from typing import Generic, TypeVar

from . import patterns, roots, words
from .affixes import CONJUNCTIONS, INFLECTIONS, PERSONS, Costs

Value = TypeVar("Value")
FamilyCosts = dict[int, int]
Head = tuple[int, dict[int, tuple[tuple[int, int], ...]]]
"""The cost of a head's conjunction, and for each shape the families it allows, with their costs."""

_TIERS = {0: roots.VERY_COMMON, 2: roots.COMMON, 4: roots.UNCOMMON, 7: roots.RARE}
_CLASSES = {
    "sound": [patterns.SOUND],
    "doubled": [patterns.SOUND, patterns.DOUBLED],
    "hollow": [patterns.SOUND, patterns.HOLLOW],
    "hamzated": [patterns.SOUND, patterns.HAMZATED],
    "assimilated": [patterns.SOUND, patterns.ASSIMILATED],
    "defective": [patterns.DEFECTIVE],
    "doubly weak": [patterns.DEFECTIVE, patterns.DOUBLY_WEAK],
    "quadriliteral": [patterns.QUADRILITERAL],
}
# The ت that form VIII puts after the first radical blends with these: اصطدم, ازدهر, ادعى.
_BLENDS = {"ص": "صط", "ض": "ضط", "ز": "زد", "ط": "ط", "د": "د", "ت": "ت"}
_LISTED_COST = 3


def _forms(costs: Costs) -> list[tuple[str, int]]:
    return [(form.strip("-"), cost) for cost, forms in costs.items() for form in forms.split()]


def _joined(first: Costs, second: Costs) -> list[tuple[str, int]]:
    return [(a + b, a_cost + b_cost) for (a, a_cost), (b, b_cost) in product(_forms(first), _forms(second))]


def _prefixes(name: str) -> list[tuple[str, int, bool]]:
    """What can precede a stem, with its cost and whether it has the article."""
    inflection = INFLECTIONS[name]
    plain = _joined(inflection.proclitics, PERSONS if inflection.marks_person else {0: "-"})
    return [(*form, False) for form in plain] + [(*form, True) for form in _forms(inflection.articles)]


def _suffixes(name: str) -> list[tuple[str, int]]:
    """What can follow a stem, dearest first so that a form's cheapest reading is the one kept."""
    inflection = INFLECTIONS[name]
    forms = _forms(inflection.endings) + _joined(inflection.endings_before_pronoun, inflection.pronouns)
    return sorted(forms, key=lambda form: -form[1])


def _root_class(root: str) -> str:
    if len(root) == 4:
        return "quadriliteral"
    if root[2] in "وي":
        return "doubly weak" if root[0] == "و" else "defective"
    if root[1] == root[2]:
        return "doubled"
    if root[1] in "وي":
        return "hollow"
    return {"و": "assimilated", "أ": "hamzated"}.get(root[0], "sound")


def _spelt_roots() -> dict[str, list[tuple[str, int, str]]]:
    """Each class's roots, as spelling, cost and root. A hamza has two spellings."""
    classes: dict[str, list[tuple[str, int, str]]] = defaultdict(list)
    for root, cost in _forms(_TIERS):
        members = classes[_root_class(root)]
        members.append((root.replace("أ", "ا"), cost, root))
        if "أ" in root:
            members.append((root.replace("أ", "ء"), cost, root))
    return classes


def _split_pattern(pattern: str) -> tuple[str, str, str]:
    """The letters before the radicals, those from the first to the last, and those after."""
    radicals = [place for place, letter in enumerate(pattern) if letter in "فعل"]
    start, end = radicals[0], radicals[-1] + 1
    return pattern[:start], pattern[start:end], pattern[end:]


def _fill(template: str, radicals: Sequence[Sequence[str]]) -> Iterator[str]:
    """A body's template filled with each root of a class. `radicals` has a column for each radical."""
    first, second, *rest = radicals
    later = iter(rest)
    columns: list[Iterable[str]] = []
    for letter in re.findall("فت|.", template):
        if letter == "فت":
            columns.append([_BLENDS.get(radical) or radical + "ت" for radical in first])
        elif letter == "ل":
            columns.append(next(later, rest[-1]))
        else:
            columns.append({"ف": first, "ع": second}.get(letter, repeat(letter)))
    return map("".join, zip(*columns, strict=False))


def _listed_stems() -> dict[str, list[tuple[str, str]]]:
    """Each inflection's listed stems with their roots. A foreign word stands for its own root."""
    listed: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for inflection, entries in words.STEMS.items():
        for entry in entries.split():
            root, stems = entry.split(":")
            listed[inflection] += [(stem, root) for stem in stems.split("،")]
    for word in words.FOREIGN.split():
        stem = word.replace("ئ", "ء")
        listed["noun"].append((stem, word))
        if stem.endswith(("ا", "ة")):  # Its adjective drops that letter: فرنسا, فرنسي.
            listed["noun"].append((stem[:-1].removesuffix("ي") + "ي", word))
    return listed


def _particles() -> frozenset[str]:
    inflected = product(words.PARTICLES_WITH_PRONOUNS.split(), words.PRONOUNS.split())
    particles = [*words.PARTICLES.split(), *map("".join, inflected)]
    return frozenset(map("".join, product(("", "و", "ف"), particles)))


class Trie(Generic[Value]):
    """Values found by spelling their keys one letter at a time."""

    __slots__ = ("after", "value")

    def __init__(self, entries: dict[str, Value]) -> None:
        self.value: Value | None = None
        self.after: dict[str, Trie[Value]] = {}
        for key, value in entries.items():
            node = self
            for letter in key:
                if letter not in node.after:
                    node.after[letter] = Trie({})
                node = node.after[letter]
            node.value = value


class Tables:
    """`heads` is spelt from a word's first letter on, and `tails` from its last letter back."""

    def __init__(self) -> None:
        self.particles = _particles()
        self.bodies: dict[str, tuple[int, ...]] = {}
        """The readings of each body, as places in the next three lists."""
        self.shapes: list[int] = []
        self.costs: list[int] = []
        self.roots: list[str] = []
        self._shapes: dict[tuple[str, str], int] = {}
        self._families: dict[tuple[str, str], int] = {}
        self._prefixes = {name: _prefixes(name) for name in INFLECTIONS}
        self._leads: dict[str, dict[int, FamilyCosts]] = defaultdict(lambda: defaultdict(dict))
        for inflection, stems in _listed_stems().items():
            self._add_stems(inflection, stems)
        for name, members in _spelt_roots().items():
            self._add_class(name, members)
        self.heads = Trie(self._compile_heads())
        self.tails = Trie(self._compile_tails())

    def _add_bodies(
        self, key: tuple[str, str], bodies: Iterable[str], costs: Sequence[int], names: Sequence[str]
    ) -> None:
        shape = self._shapes[key] = len(self._shapes)
        table = self.bodies
        for reading, body in enumerate(bodies, len(self.roots)):
            table[body] = (*table[body], reading) if body in table else (reading,)
        self.shapes += [shape] * len(names)
        self.costs += costs
        self.roots += names

    def _add_pattern(self, lead: str, shape: int, trail: str, inflection: str, cost: int) -> None:
        # Families come in pairs. The second has no pronouns, and follows an article.
        family = self._families.setdefault((trail, inflection), 2 * len(self._families))
        if INFLECTIONS[inflection].marks_person:
            lead = lead.removeprefix("ي")
        for prefix, prefix_cost, definite in self._prefixes[inflection]:
            self._leads[prefix + lead][shape][family + definite] = cost + prefix_cost

    def _add_stems(self, inflection: str, stems: list[tuple[str, str]]) -> None:
        bodies, names = zip(*stems, strict=True)
        # The shortest stems turn up by chance inside other words.
        costs = [_LISTED_COST + (len(body) < 3) for body in bodies]
        self._add_bodies(("listed", inflection), bodies, costs, names)
        self._add_pattern("", self._shapes["listed", inflection], "", inflection, 0)

    def _add_class(self, name: str, members: list[tuple[str, int, str]]) -> None:
        spellings, costs, names = zip(*members, strict=True)
        radicals = list(zip(*spellings, strict=True))
        for table in _CLASSES[name]:
            for inflection, forms in table.items():
                for pattern, cost in _forms(forms):
                    lead, template, trail = _split_pattern(pattern)
                    if (name, template) not in self._shapes:
                        self._add_bodies((name, template), _fill(template, radicals), costs, names)
                    self._add_pattern(lead, self._shapes[name, template], trail, inflection, cost)

    def _compile_heads(self) -> dict[str, Head]:
        heads: dict[str, Head] = {}
        conjunctions = _forms(CONJUNCTIONS)
        for lead, families in self._leads.items():
            shapes = {shape: tuple(costs.items()) for shape, costs in families.items()}
            for conjunction, cost in conjunctions:
                heads[conjunction + lead] = (cost, shapes)
        return heads

    def _compile_tails(self) -> dict[str, FamilyCosts]:
        tails: dict[str, FamilyCosts] = defaultdict(dict)
        suffixes = {name: _suffixes(name) for name in INFLECTIONS}
        for (trail, name), family in self._families.items():
            for suffix, cost in suffixes[name]:
                tails[(trail.replace("ة", "ت") if suffix else trail) + suffix][family] = cost
            for ending, cost in _forms(INFLECTIONS[name].endings):
                tails[trail + ending][family + 1] = cost
        return {tail[::-1]: costs for tail, costs in tails.items()}
