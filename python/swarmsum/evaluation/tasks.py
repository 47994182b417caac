"""Making and scoring each summary of an evaluation."""

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from .._core import VERSION, count_words
from ..batch.stream import in_order, pool_for
from ..errors import InputError
from .answers import ANSWER, holds_answer
from .corpora import Topic
from .entrants import Entrant, Function, Stored
from .results import Trial
from .scorer import rouge
from .scores import Scores, signed


class Task(NamedTuple):
    name: str
    entrant: Entrant
    topic: Topic
    seed: int
    metrics: tuple[str, ...]
    rouge_options: Mapping[str, Any]

    def run(self) -> Trial:
        language = self.rouge_options["language"] or self.topic.language
        options = {**self.rouge_options, "language": language}
        score: Callable[..., Scores] = partial(rouge, references=self.topic.references, **options)
        try:
            started = time.perf_counter()
            text, signature, objective = self.entrant.write(self.topic, self.seed, score)
            seconds = None if isinstance(self.entrant, Stored) else time.perf_counter() - started
            by_rouge = [metric for metric in self.metrics if metric != ANSWER]
            scores = self._with_answer(score(text, metrics=by_rouge) if by_rouge else Scores(), text)
            return Trial(text, scores, signature, objective, seconds, count_words(text), self.seed)
        except InputError as error:
            raise InputError(f"{self.name} on topic {self.topic.id!r}: {error}") from error
        except Exception as error:
            error.add_note(f"It was raised by {self.name} on topic {self.topic.id!r}.")
            raise

    def _with_answer(self, scores: Scores, text: str) -> Scores:
        if ANSWER in self.metrics and self.topic.answers:
            held = float(holds_answer(text, self.topic.answers))
            scores[ANSWER] = signed(scores.signature if scores else f"swarmsum:{VERSION}")(held, held, held)
        return scores

    def chars(self) -> int:
        return sum(len(document.text) for document in self.topic.documents)


def run_all(tasks: Sequence[Task], jobs: int | None) -> Generator[Trial, None, None]:
    """The trials, in order. Closing it stops the workers."""
    with closing(in_order(pool_for(_in_a_worker, jobs), iter(tasks), Task.chars)) as results:
        for task, trial in results:
            yield trial or task.run()


def _in_a_worker(task: Task) -> Trial | None:
    """The caller's function is left to the caller's thread, as a model may not be safe to share."""
    return None if isinstance(task.entrant, Function) else task.run()
