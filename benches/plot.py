"""Draws docs/quality-and-time.svg: ROUGE-2 against time on English MultiLing. Usage: make quality"""

from functools import partial

import matplotlib.pyplot as plt

import peers
import swarmsum
from corpora import GENERAL, folds, topics
from quality import SEEDS, held_out, measure, ours
from shared_data import ROOT
from timing import least_seconds

CORPUS = "multiling2011_en"
OURS, THEIRS = "#2b6cb0", "#b7551d"


def milliseconds(summarize):
    return (
        least_seconds(lambda: [summarize(topic) for topic in topics(CORPUS)], 3) * 1e3 / len(topics(CORPUS))
    )


if __name__ == "__main__":
    systems = {name: (partial(ours, method=name), OURS) for name in swarmsum.methods.METHODS}
    systems |= {"lede": (peers.lede, THEIRS), "sumy LexRank": (peers.lexrank, THEIRS)}
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "swarmsum"})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for name, (summarize, colour) in systems.items():
        scores = (
            held_out([CORPUS], folds(GENERAL), SEEDS) if name == "coverage" else measure([CORPUS], summarize)
        )
        point = milliseconds(summarize), scores[CORPUS][1]
        axes.scatter(*point, color=colour)
        label = "coverage (default, cross-validated)" if name == "coverage" else name
        axes.annotate(label, point, xytext=(7, -3), textcoords="offset points", color=colour)
    axes.set(xscale="log", xlim=(0.8, 900), xlabel="ms a topic, from raw text", ylabel="ROUGE-2 F1")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_title(
        "English MultiLing 2011, 250 words: swarmsum in blue, peers in orange", loc="left", size=11
    )
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(ROOT / "docs/quality-and-time.svg", metadata={"Date": None, "Creator": None})
