"""Generated questions on manuals, tables and titled chunks. The public corpora have hardly any.

The templates and words are model-written, and the prose between them is drawn from a corpus of proposals.
"""

import random
import re
from collections.abc import Sequence
from itertools import pairwise

from swarmsum import Document
from swarmsum.evaluation.corpora import Topic

_WORDS = """cache retry proxy log level path size limit color mode user host port index format buffer token
    depth queue worker backup sync scope strict auto force local global max min only all before engine audit
    label prefix timeout browser editor shell bundle archive report region volume layer camera filter"""
_LETTERS = str.maketrans("0123456789", "bdfgklmprv")
# A property, and the ways to state it and to ask for it.
PROPERTIES = (
    (
        ("Default: {}", "Default value: {}", "It defaults to {}.", "The default is {}."),
        (
            "What is the default of {}?",
            "What is the default value of {}?",
            "default setting for the {} option",
            "What does {} default to?",
        ),
    ),
    (("Type: {}", "Its type is {}."), ("What type is {}?", "Which type does the {} option take?")),
    (("Added in version {}.", "Since: version {}"), ("In which version was {} added?",)),
    (("The price is {} a month.", "Price: {}"), ("How much is the price of {}?", "{} price")),
    (("Delivery takes {} days.", "Delivery: {} days"), ("How long does delivery of {} take?",)),
    (("Support ends after {} months.", "Support: {} months"), ("When does support for {} end?",)),
    (
        ("It weighs {} grams without the case.", "Weight: {} grams"),
        ("What is the weight of {}? How much does it weigh?",),
    ),
)
ASIDES = (
    "This setting is ignored when {} has its default value.",
    "Any other value of {} is an error.",
    "The type of {} does not matter here.",
    "Changing {} has no effect on the price or on delivery.",
    "A later version may drop support for {}.",
    "See {} for the related option.",
)


def generated_manuals(prose: Sequence[str], count: int = 600) -> list[Topic]:
    return [_topic(random.Random(number), prose, str(number)) for number in range(count)]


def _topic(rng: random.Random, prose: Sequence[str], identifier: str) -> Topic:
    joiner, words = rng.choice("-_ "), rng.sample(_WORDS.split(), rng.randint(5, 30))
    names = list(
        dict.fromkeys(
            joiner.join(rng.sample(words, rng.randint(1, 3))) for _ in range(rng.choice([3, 6, 20, 60, 150]))
        )
    )
    properties = rng.sample(PROPERTIES, rng.randint(2, 4))
    templates, values = (
        [rng.choice(ways) for ways, _ in properties],
        iter(rng.sample(range(1000, 10_000), 1200)),
    )

    def value() -> str:
        condition = " ".join(rng.choice(prose).lower().split()[:12]).strip(".")
        own = str(next(values)).translate(rng.choice([{}, _LETTERS]))
        return f"{own}, unless {condition}" if rng.random() < 0.25 else own

    facts = {name: [template.format(value()) for template in templates] for name in names}
    asked, which = rng.choice(names), rng.randrange(len(properties))
    query, answer = rng.choice(properties[which][1]).format(asked), facts[asked][which]

    def paragraph(name: str = "") -> str:
        # Any section may speak of the names and properties in the query, without answering it.
        asides = [
            rng.choice(ASIDES).format(rng.choice([name, *rng.sample(names, 1)]) or "it")
            for _ in range(rng.randint(0, 2))
        ]
        return " ".join([*rng.sample(prose, rng.randint(1, 2)), *asides])

    def body(name: str) -> str:
        listed = "\n".join(f"{bullet} {fact}" for fact in facts[name] if not fact.endswith("."))
        stated = " ".join(fact for fact in facts[name] if fact.endswith("."))
        return "\n\n".join(filter(None, [listed, paragraph(name), stated][:: 1 if facts_first else -1]))

    bullet, marks, facts_first, layout = (
        rng.choice("-*"),
        "#" * rng.randint(2, 4),
        rng.random() < 0.7,
        rng.random(),
    )
    bodies = {name: body(name) for name in names}
    supporting = (answer,)
    if rng.random() < 0.3:
        # Asked for by its name alone, the whole section answers.
        query = rng.choice(("{}", "What is {}?", "How do I use {}?", "Tell me about {}")).format(asked)
        supporting = tuple(part.removeprefix(f"{bullet} ") for part in bodies[asked].split("\n") if part)
    if layout < 0.3:
        documents = [
            Document(bodies[name], title=name.title()) for name in dict.fromkeys([*names[:9], asked])
        ]
    elif layout > 0.78:
        # A man page: an option's line, perhaps with its first fact, heads a description or opens it.
        has_fact, opens = rng.random() < 0.5, rng.random() < 0.35
        options = {name: "--" * (not opens) + name.replace(" ", "-") for name in names}
        described = {
            name: " ".join(
                [
                    paragraph(rng.choice([options[name], name, " ".join(re.split("[-_]", asked))])),
                    *(f"{each.rstrip('.')}." for each in facts[name][has_fact:]),
                ]
            )
            for name in names
        }
        heads = {
            name: options[name]
            + rng.choice(["", "=<n>", " VALUE"])
            + f" [{facts[name][0].rstrip('.')}]" * has_fact
            for name in names
        }
        gap = ": " if opens else rng.choice(["\n    ", "\n\n"])
        documents = [Document("\n\n".join(heads[name] + gap + described[name] for name in names))]
        query = query.replace(asked, options[asked]) if query.count(asked) == 1 else query
        is_whole, is_headed = len(supporting) != 1 or supporting[0] != answer, has_fact and which == 0
        if is_whole or is_headed:
            supporting = (
                described[asked] if is_whole else described[asked].split(". ")[0],
                heads[asked] + gap,
            )
        else:
            supporting = (answer.rstrip("."),)
    elif layout > 0.65:
        # A function's parameters, each an item of a list.
        mark = rng.choice(["`", "**"])
        stated = {name: [f"{each.rstrip('.')}." for each in facts[name]] for name in names}
        items = {
            name: f"{bullet} {mark}{name}{mark} " + " ".join([rng.choice(prose), *stated[name]])
            for name in dict.fromkeys([*names[:12], asked])
        }
        documents = [Document("\n\n".join([paragraph(asked), "\n".join(items.values()), paragraph(asked)]))]
        supporting = (answer.rstrip("."),) if supporting == (answer,) else (items[asked],)
    elif layout < 0.42:
        cells = {name: [str(next(values)) for _ in templates] for name in names}
        header = ["Name", *(ways[-1].split()[0].strip(":") for ways, _ in properties)]
        rows = [
            "| " + " | ".join(row) + " |"
            for row in (header, ["---"] * len(header), *([name, *cells[name]] for name in names))
        ]
        documents = [Document("\n\n".join([paragraph(), "\n".join(rows), paragraph()]))]
        supporting = (rows[2 + names.index(asked)],)
    else:
        sections = [f"# Options\n\n{paragraph()}", *(f"{marks} {name}\n\n{bodies[name]}" for name in names)]
        cuts = sorted({0, len(sections), *rng.choices(range(len(sections)), k=rng.randint(0, 5))})
        documents = [Document("\n\n".join(sections[start:end])) for start, end in pairwise(cuts)]
    rng.shuffle(documents)
    return Topic(
        id=identifier,
        language="en",
        documents=tuple(documents),
        words=60,
        query=query,
        supporting=supporting,
    )
