"""Inputs that several test modules share."""

import random
from dataclasses import dataclass

from hypothesis import strategies as st

import swarmsum
from shared_data import ROOT

METHODS = tuple(swarmsum.methods.METHODS)
SOLVERS = tuple(swarmsum.solvers.SOLVERS)


def articles(language):
    return [path.read_text(encoding="utf-8") for path in sorted((ROOT / "examples" / language).glob("*.txt"))]


def lines(summary):
    return [sentence.text for sentence in summary.sentences]


def letters(text):
    """How many letters and digits it has. A tatweel is only a stroke."""
    return sum(c.isalnum() and c != "ـ" for c in text)


def vocabulary(rng, size):
    return sorted({"".join(rng.choices("abdegiklmnoprstu", k=rng.randint(5, 9))) for _ in range(size)})


def prose(sentences, seed=0, words=3000):
    """Punctuated nonsense, whose words follow Zipf's law."""
    rng = random.Random(seed)
    known = vocabulary(rng, words)
    rng.shuffle(known)
    weights = [1 / rank for rank in range(1, len(known) + 1)]
    drawn = iter(rng.choices(known, weights, k=sentences * 25))
    return [
        " ".join(next(drawn) for _ in range(rng.randint(9, 24))).capitalize() + "." for _ in range(sentences)
    ]


@dataclass
class Instance:
    """A small problem whose words the core and the oracle read alike."""

    words: list  # of documents, of sentences, of words
    budget: int

    @classmethod
    def random(cls, seed, documents=3, sentences=4, budget=30):
        rng = random.Random(seed)
        known = vocabulary(rng, 9 * documents * sentences)
        return cls(
            [[rng.choices(known, k=rng.randint(8, 13)) for _ in range(sentences)] for _ in range(documents)],
            budget,
        )

    @property
    def sentences(self):
        return [sentence for document in self.words for sentence in document]

    @property
    def costs(self):
        return [len(sentence) for sentence in self.sentences]

    @property
    def arguments(self):
        documents = [
            swarmsum.Document.from_sentences(self.text(each) for each in document) for document in self.words
        ]
        return {"documents": documents, "language": "und", "words": self.budget}

    @staticmethod
    def text(words):
        return " ".join(words).capitalize() + "."

    def chosen(self, summary):
        texts = [self.text(sentence) for sentence in self.sentences]
        return [texts.index(line) for line in lines(summary)]


_PIECES = (
    *(
        "The pier closed",
        "He said",
        "Dr",
        "U.S",
        "e.g",
        "1) ",
        "- ",
        "Ann: ",
        "3.5",
        "2020",
        "www.a.org",
        "OSLO — ",
    ),
    *(". ", ".", "? ", "!", "…", ", ", '"', "“", "”", "(", ")", "[1]", " ", " ", "\n", "\n\n", "\r\n", "\t"),
    *(
        "\x00",
        "\ufeff",
        "\xa0",
        "\u200f",
        "\u2028",
        "\u2029",
        "\x1c",
        "\x85",
        "\ud83d",
        "👩‍🔬",
        "e\u0301",
        "İ",
        "ß",
    ),
    *("وصل القطار", "ـ", "\u064e", "ﻻ", "ﷺ", "٣", "؟", "،", "港口关闭", "。", "ท่าเรือปิด", "बंदरगाह", "।"),
    "word after word " * 30,
)
texts = st.one_of(
    st.text(st.characters(), max_size=60),
    st.lists(st.one_of(st.sampled_from(_PIECES), st.text(max_size=3)), max_size=40).map("".join),
)
