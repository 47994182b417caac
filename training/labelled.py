"""Topics whose every sentence is labelled. `labels.md` says what the labels mean and whose they are."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from corpora import topics
from shared_data import records
from swarmsum import Document, _core
from swarmsum.evaluation.corpora import Topic

HERE = Path(__file__).parent
Span = tuple[int, int, int]
"""A document, a start and an end."""


@dataclass
class Labelled:
    corpus: str
    language: str
    documents: Sequence[Document]
    words: int
    sentences: list[Span] = field(default_factory=list)
    junk: set[int] = field(default_factory=set)
    lost: set[int] = field(default_factory=set)
    needs: dict[int, int] = field(default_factory=dict)
    same: list[list[int]] = field(default_factory=list)
    is_gold: bool = False
    keys: dict[int, str] = field(default_factory=dict)
    """In a written conversation, the sentences that a summary should hold, and what each is."""

    def under(self, span: Span) -> list[int]:
        """The labelled sentences that a sentence shares over half of itself, or of them, with."""
        document, start, end = span
        first = max(bisect_left(self.sentences, (document, start, 0)) - 1, 0)
        return [
            index
            for index, (own, low, high) in enumerate(self.sentences[first : first + 8], first)
            if own == document and 2 * (min(end, high) - max(start, low)) > min(end - start, high - low)
        ]

    def are_same(self, one: int, other: int) -> bool:
        return one == other or any(one in group and other in group for group in self.same)

    def faults(self, spans: Sequence[Span]) -> set[str]:
        """The kinds of fault in a summary of these sentences."""
        chosen = sorted({index for span in spans for index in self.under(span)})
        needed = [self.needs[index] for index in chosen if index in self.needs]
        found = {
            "junk": self.junk.intersection(chosen),
            "dangling": self.lost.intersection(chosen)
            or not all(any(self.are_same(each, index) for index in chosen) for each in needed),
            "repeat": any(self.are_same(one, other) for one in chosen for other in chosen if one < other),
        }
        return {kind for kind, is_there in found.items() if is_there}


@cache
def labelled_topics() -> list[Labelled]:
    found = []
    for record in records("gold/sentence_labels"):
        documents = [Document(text) for text in record["documents"]]
        topic = Labelled(
            record["id"].split(":")[0], record["language"], documents, record["words"], is_gold=True
        )
        found.append(_with_labels(topic, record))
    for path in sorted((HERE / "labels").glob("*.jsonl")):
        by_id = {topic.id: topic for topic in topics(path.stem)}
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            source = by_id[str(record["id"])]
            found.append(
                _with_labels(
                    Labelled(path.stem, str(source.language), source.documents, source.words or 100), record
                )
            )
    for path in sorted((HERE / "written").glob("*.txt")):
        found += _written(path)
    return found


@cache
def written_conversations(corpus: str) -> list[tuple[Labelled, Topic]]:
    """Each also as a topic whose reference is its key sentences."""

    def as_topic(number: int, labelled: Labelled) -> Topic:
        spans = (labelled.sentences[index] for index in labelled.keys)
        reference = "\n".join(labelled.documents[index].text[start:end] for index, start, end in spans)
        return Topic(
            id=str(number),
            language=labelled.language,
            documents=tuple(labelled.documents),
            references=(reference,),
            words=_core.count_words(reference),
        )

    own = (each for each in labelled_topics() if each.corpus == corpus)
    return [(each, as_topic(number, each)) for number, each in enumerate(own)]


def _with_labels(topic: Labelled, record: dict[str, Any]) -> Labelled:
    topic.sentences = [tuple(span) for span in record["sentences"]]
    topic.junk, topic.lost, topic.same = set(record["junk"]), set(record["lost"]), record["same"]
    topic.needs = {int(sentence): needed for sentence, needed in record["needs"].items()}
    return topic


def _written(path: Path) -> Iterator[Labelled]:
    for part in re.split(r"(?m)^=== *", path.read_text(encoding="utf-8"))[1:]:
        language, *rest = re.split(r"(?m)^---(?: +(.+?): (.+))? *$", part)
        topic, documents = Labelled(f"written_{path.stem}", language.strip(), (), 60), []
        groups: dict[str, list[int]] = {}
        for number, (sender, subject, body) in enumerate(zip(rest[::3], rest[1::3], rest[2::3], strict=True)):
            text = f"From: {sender}\nSubject: {subject}" if sender else ""
            for paragraph in body.strip().split("\n\n"):
                for place, line in enumerate(paragraph.strip().splitlines()):
                    marks, sentence = line.split("|", 1)
                    (label, *names), index = marks.split(), len(topic.sentences)
                    text += " " if place else "\n\n" * bool(text)
                    topic.sentences.append((number, len(text), len(text) + len(sentence)))
                    text += sentence
                    if label[0] == "N":
                        topic.needs[index] = index - int(label[1:])
                    elif label != ".":
                        (topic.junk if label == "J" else topic.lost).add(index)
                    for name in names:
                        if name.isupper():
                            topic.keys[index] = name.lower()
                        else:
                            groups.setdefault(name, []).append(index)
            documents.append(Document(text))
        topic.documents, topic.same = documents, list(groups.values())
        yield topic
