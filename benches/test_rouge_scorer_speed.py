"""`RougeScorer` beside rouge-score, in CPU time, on pairs of real texts that neither has seen."""

import gc
import time

import pytest
from rouge_score import rouge_scorer as google

from shared_data import records
from swarmsum.evaluation import rouge_scorer
from timing import times

TYPES = {"1+2": ["rouge1", "rouge2"], "1+2+L+Lsum": ["rouge1", "rouge2", "rougeL", "rougeLsum"]}
# rouge-score is timed on so many pairs, spread over the whole.
SAMPLED = 40


def pairs_of(length):
    if length == "20 words":
        topics = records("corpora/opinosis")
        sentences = [text for topic in topics for text in topic["documents"]]
        return list(zip(sentences[::2], sentences[1::2], strict=False))
    topics = records("corpora/neus") + records("corpora/neus_train")
    return [(topic["references"][0], topic["documents"][0]) for topic in topics]


def timed(scorer, pairs):
    # Otherwise a collection of pytest's own objects would fall to one side or the other.
    gc.collect()
    gc.freeze()
    started = time.process_time()
    scores = [scorer.score(*pair) for pair in pairs]
    return scores, (time.process_time() - started) / len(pairs)


@pytest.mark.parametrize("stems", [False, True], ids=["words", "stems"])
@pytest.mark.parametrize("types", TYPES)
@pytest.mark.parametrize("length", ["20 words", "80 words"])
def test_rouge_scorer(row, length, types, stems):
    pairs = pairs_of(length)
    # Each distinct word is stemmed once, so the first pass is timed apart from the second.
    rouge_scorer._counter.cache_clear()
    ours = rouge_scorer.RougeScorer(TYPES[types], stems)
    (scores, first), (_, second) = timed(ours, pairs), timed(ours, pairs)
    step = len(pairs) // SAMPLED
    expected, theirs = timed(google.RougeScorer(TYPES[types], stems), pairs[::step])
    assert scores[::step] == expected
    header = "Texts | Types | Stems | µs a pair | Times faster than rouge-score | With the words seen before"
    cells = f"{first * 1e6:.1f}", times(theirs / first), times(theirs / second)
    row(header, f"{len(pairs):,} of {length}", types, "yes" if stems else "no", *cells)
