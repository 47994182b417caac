"""ROUGE beside its peers, on the metrics that all of them compute."""

from functools import partial

import pytest
from rouge_score.rouge_scorer import RougeScorer
from rouge_score_rs.rouge_scorer import RougeScorer as RustScorer

import swarmsum
from perl_rouge import PerlRouge
from shared_data import records
from timing import least_seconds, times

# Each set by our names, the peers' names, and the Perl's flags.
METRICS = {
    "1+2": (["rouge-1", "rouge-2"], ["rouge1", "rouge2"], "-n 2 -x"),
    "1+2+L": (["rouge-1", "rouge-2", "rouge-l"], ["rouge1", "rouge2", "rougeLsum"], "-n 2"),
}


def pairs_of(length):
    """Pairs of real texts, of about 20, 250 and 1,200 words."""
    if length == "short":
        return [topic["references"][:2] for topic in records("corpora/scitldr") if topic["references"][1:]]
    topics = records("corpora/multiling2011_en")
    if length == "medium":
        return [topic["references"][:2] for topic in topics]
    return [["\n".join(topic["documents"][start : start + 3]) for start in (0, 3)] for topic in topics[:2]]


def score_with(peer, pairs):
    return [peer.score(reference, candidate) for candidate, reference in pairs]


@pytest.mark.parametrize("stem", [False, True], ids=["words", "stems"])
@pytest.mark.parametrize("metrics", METRICS)
@pytest.mark.parametrize("length", ["short", "medium", "long"])
def test_rouge(benchmark, row, tmp_path_factory, length, metrics, stem):
    pairs, (names, peer_names, flags) = pairs_of(length), METRICS[metrics]
    rouge = swarmsum.rouge

    def ours():
        return [
            rouge(one, other, metrics=names, stem=stem, split=False, tokenizer="perl") for one, other in pairs
        ]

    def by_default():
        return [rouge(one, other, metrics=names, stem=stem) for one, other in pairs]

    python, rust = (
        partial(score_with, scorer(peer_names, use_stemmer=stem), pairs)
        for scorer in (RougeScorer, RustScorer)
    )
    for mine, theirs in zip(ours(), rust(), strict=True):
        # The peers' stemmer is NLTK's, which differs from the original's on a few words.
        assert mine[names[-1]].f == pytest.approx(theirs[peer_names[-1]].fmeasure, abs=0.1 if stem else 2e-5)

    # The Perl's start-up is left out, and so is its bootstrap.
    repeats = 1 if "L" in metrics and length != "short" else 10
    listed = [(candidate, [reference]) for candidate, reference in pairs] * repeats
    perl, idle = (PerlRouge(tmp_path_factory.mktemp("perl"), each) for each in (listed, [("a", ["a"])]))
    flags += " -r 2" + " -m" * stem
    perl_seconds = least_seconds(partial(perl.run, flags), 1) - least_seconds(partial(idle.run, flags), 3)
    peers = {
        "Perl": perl_seconds / repeats,
        "rouge-score": least_seconds(python, 3),
        "rouge-score-rs": least_seconds(rust, 100),
    }
    benchmark.pedantic(ours, rounds=100)
    seconds = benchmark.stats["min"]
    benchmark.extra_info.update({f"times faster than {name}": each / seconds for name, each in peers.items()})
    micros = (f"{each / len(pairs) * 1e6:.1f}" for each in (seconds, least_seconds(by_default, 30)))
    header = f"Texts | Metrics | Stems | µs a pair | By default | {' | '.join(peers)}"
    row(
        header,
        length,
        metrics,
        "yes" if stem else "no",
        *micros,
        *(times(each / seconds) for each in peers.values()),
    )
