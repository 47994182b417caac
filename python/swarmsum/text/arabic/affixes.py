"""What can stand before and after a stem.

Every table maps a cost to the forms that have it. A cost is a model-written estimate of rarity in bits, so
the costs of a word's parts add up. A dash is the empty form.
"""

from typing import NamedTuple

Costs = dict[int, str]


class Inflection(NamedTuple):
    """The affixes of one kind of stem."""

    endings: Costs
    endings_before_pronoun: Costs
    pronouns: Costs
    proclitics: Costs
    articles: Costs
    marks_person: bool = False


CONJUNCTIONS: Costs = {0: "-", 2: "و", 6: "ف", 13: "او اف"}
PERSONS: Costs = {0: "ي ت", 3: "ن ا"}
"""The first letter of a verb in the imperfect."""

# Below zero, because a word that starts with ال seldom starts with anything but the article.
_ARTICLES = {-2: "ال", 1: "بال لل", 4: "كال", 9: "اللا"}
_PREPOSITIONS = {0: "-", 4: "ب ل", 8: "ك"}
_POSSESSORS = {3: "ه ها", 4: "هم", 5: "نا ي ك", 6: "كم", 7: "هما", 8: "هن", 10: "كما كن"}
_OBJECTS = {
    3: "ه ها",
    5: "هم",
    6: "نا ني ك",
    7: "كم",
    8: "هما",
    9: "هن",
    11: "كما كن",
    13: "نيه نيها كموه كموها",
}


def _noun(endings: Costs, before_pronoun: Costs) -> Inflection:
    return Inflection(endings, before_pronoun, _POSSESSORS, _PREPOSITIONS, _ARTICLES)


def _perfect(endings: Costs, before_pronoun: Costs) -> Inflection:
    return Inflection(endings, before_pronoun, _OBJECTS, {0: "-", 7: "ل", 8: "ا", 10: "ما"}, {})


def _imperfect(endings: Costs, before_pronoun: Costs) -> Inflection:
    return Inflection(
        endings,
        before_pronoun,
        _OBJECTS,
        {0: "-", 3: "س", 4: "ل", 8: "ا", 10: "لا ما"},
        {},
        marks_person=True,
    )


INFLECTIONS = {
    "noun": _noun(
        {
            0: "-",
            1: "ة",
            3: "ات ا ي ية",
            4: "ين",
            5: "ون",
            6: "ان يا يين",
            7: "تين يون يات",
            8: "تان تي ه",
            10: "و تا اتي اتية ينيات يان يتين يتان وا يه يي يو يتي يتا",
        },
        {0: "-", 2: "ت", 3: "ات", 6: "ي يت", 8: "و ا تي يات", 10: "تا يي يو يا يتي يتا"},
    ),
    "feminine": _noun(
        {0: "ة", 2: "ات", 6: "تين", 7: "تان تي ية", 9: "تا ي ه"}, {0: "ت", 2: "ات", 6: "تي", 8: "تا"}
    ),
    "plural": _noun({0: "-", 4: "ا", 6: "ي ية", 7: "ة", 8: "ات"}, {0: "-", 8: "ت ات"}),
    "noun without its weak end": _noun({0: "ين", 1: "ون", 2: "-", 6: "و"}, {6: "و"}),
    "perfect": _perfect(
        {0: "-", 1: "ت", 3: "وا", 4: "نا", 6: "ا تم", 7: "ن", 8: "تا", 10: "تما تن"},
        {0: "-", 1: "ت", 3: "و", 4: "نا", 8: "ا تمو", 10: "ن تا تما تن"},
    ),
    "perfect before a vowel": _perfect(
        {0: "-", 1: "ت", 3: "وا", 6: "ا", 8: "تا"}, {0: "-", 1: "ت", 3: "و", 8: "ا", 10: "تا"}
    ),
    "perfect before a consonant": _perfect(
        {3: "ت", 4: "نا", 6: "تم", 8: "ن", 10: "تما تن"}, {3: "ت", 4: "نا", 8: "تمو", 10: "ن تما تن"}
    ),
    "perfect without its weak end": _perfect({1: "ت", 3: "وا", 8: "تا"}, {0: "ا", 1: "ت", 3: "و"}),
    "imperfect": _imperfect(
        {0: "-", 3: "ون", 4: "وا", 6: "ان", 7: "ن ا ين ي"}, {0: "-", 3: "ون", 4: "و", 8: "ان ن ا ين ي"}
    ),
    "imperfect without its weak end": _imperfect(
        {3: "ون", 4: "وا -", 7: "ين"}, {2: "ا", 3: "ون", 4: "و", 5: "-"}
    ),
    "imperative": Inflection(
        {0: "-", 1: "وا", 3: "ي", 6: "ا ن"}, {0: "-", 1: "و", 3: "ي", 6: "ا ن"}, _OBJECTS, {0: "-"}, {}
    ),
}
