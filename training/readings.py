"""Labelled topics as the core splits them."""

from typing import NamedTuple

import numpy as np

from labelled import Labelled
from swarmsum import _core
from swarmsum.model.fitting.examples import analyse
from swarmsum.model.fitting.training import Floats
from swarmsum.model.judge import Judge


class Reading(NamedTuple):
    topic: Labelled
    source: _core.Examples
    labels: list[int | None]
    """For each sentence, the labelled one that it is."""

    def targets(self) -> Floats:
        """Each sentence's three faults. One is NaN where it is unknown, or an earlier one is there."""
        rows, topic = np.full((len(self.labels), 3), np.nan, np.float32), self.topic
        for row, label in zip(rows, self.labels, strict=True):
            if label is not None:
                faults = [label in topic.junk, label in topic.lost, label in topic.needs]
                known = faults.index(True) + 1 if any(faults) else 3
                row[:known] = faults[:known]
        return rows

    def states(self, sentence: int, kind: str) -> bool:
        """Whether it is the sentence that has this mark, or says the same."""
        label, marked = self.labels[sentence], (at for at, own in self.topic.keys.items() if own == kind)
        return label is not None and any(self.topic.are_same(label, each) for each in marked)


def read(topic: Labelled, judge: Judge, language: str | None = None) -> Reading:
    analysis = analyse(topic.documents, language or topic.language, judge)
    labels: list[int | None] = []
    source = _core.Examples(analysis)
    for (document, start, end, (_, _, speaker, _, _)), (*_, is_prose) in zip(
        analysis.sentences(), source.faults(), strict=True
    ):
        under = topic.under((document, start, end)) if is_prose else []
        label = next((each for each in under if each in topic.junk), under[0]) if under else None
        # What made it junk may have been cut off.
        is_cut = (
            label in topic.junk
            and speaker is None
            and topic.sentences[label][2] - topic.sentences[label][1] > end - start + 3
        )  # type: ignore[index]
        labels.append(None if is_cut else label)
    return Reading(topic, source, labels)
