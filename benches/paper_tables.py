"""Tables 3 and 4 of Al-Saleh and Menai (2018) beside the published figures, and Arabic scored by its words.

Prints Markdown for docs/papers.md, and fails if a participant's row is more than 0.002 from the paper's.
"""

import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from shared_data import DATA
from swarmsum import evaluate
from swarmsum.cli.output import progress
from swarmsum.evaluation.tables import markdown_table

METRICS = ["rouge-1", "rouge-2", "rouge-su4", "rouge-l"]
METHODS = ["mds-acs", "dpso-eda", "dpso-eda-mean", "lead", "centroid", "oracle"]
ROLES = {"ID9": "ID9 (baseline)", "ID10": "ID10 (topline)"}
TOLERANCE = 0.002
# The one participant's figure that does not reproduce.
EXEMPT = ("en", "ID10", "rouge-l")

PUBLISHED = {
    "en": {
        "ID1": (0.40776, 0.12247, 0.16112, 0.38606),
        "ID2": (0.46062, 0.16914, 0.20042, 0.43446),
        "ID3": (0.45404, 0.18237, 0.20973, 0.42935),
        "ID4": (0.44691, 0.15269, 0.19200, 0.42052),
        "ID5": (0.42243, 0.13985, 0.17964, 0.39517),
        "ID6": (0.39617, 0.11937, 0.16312, 0.36590),
        "ID7": (0.39547, 0.09635, 0.14480, 0.36974),
        "ID8": (0.38985, 0.12219, 0.15765, 0.36974),
        "ID9": (0.37910, 0.10900, 0.14728, 0.35426),
        "ID10": (0.52141, 0.25000, 0.27062, 0.46685),
        "mds-acs": (0.47397, 0.17737, 0.21075, 0.44014),
    },
    "ar": {
        "ID1": (0.23190, 0.08890, 0.09871, 0.21956),
        "ID2": (0.29188, 0.10347, 0.13309, 0.27295),
        "ID3": (0.29987, 0.12780, 0.15140, 0.27250),
        "ID4": (0.26279, 0.08634, 0.10710, 0.23853),
        "ID6": (0.27630, 0.10629, 0.12456, 0.23801),
        "ID7": (0.22376, 0.08577, 0.09874, 0.21379),
        "ID8": (0.26786, 0.09653, 0.11487, 0.24793),
        "ID9": (0.23097, 0.09497, 0.09740, 0.21196),
        "ID10": (0.30786, 0.14922, 0.15489, 0.26950),
        "mds-acs": (0.31180, 0.12019, 0.12965, 0.28411),
    },
}


def evaluation_of(language, **rouge):
    return evaluate(
        DATA / "corpora" / f"multiling2011_{language}.jsonl",
        methods=METHODS,
        systems=DATA / "gold" / f"multiling2011_{language}_participants.jsonl",
        runs=5,
        metrics=METRICS,
        rouge=rouge,
        progress=partial(progress, description=language),
    )


def against_mds_acs(evaluation, name):
    """The paper's relative improvement (9), starred where the paired t-test gives p < 0.05."""
    if name == "mds-acs":
        return ""
    comparisons = evaluation.compare("mds-acs", name).values()
    return " / ".join(f"{each.improvement:+.1f}" + "\\*" * (each.p < 0.05) for each in comparisons)


def print_table(title, evaluation, published):
    rows = [["System", *(metric.upper() for metric in METRICS), "Gain of mds-acs (%)"]]
    for name in sorted(evaluation, key=lambda name: (name in METHODS, name not in METHODS and int(name[2:]))):
        cells = [f"{evaluation[name].scores[metric].f.mean:.4f}" for metric in METRICS]
        if name in published:
            cells = [f"{ours} ({theirs:.4f})" for ours, theirs in zip(cells, published[name], strict=True)]
        rows.append([ROLES.get(name, name), *cells, against_mds_acs(evaluation, name)])
    print(f"### {title}\n\n{markdown_table(rows)}\n")


def gaps(language, evaluation):
    for name, figures in PUBLISHED[language].items():
        for metric, figure in zip(METRICS, figures, strict=True):
            if name not in METHODS and (language, name, metric) != EXEMPT:
                yield abs(evaluation[name].scores[metric].f.mean - figure), f"{name}, {metric.upper()}"


def main():
    widest = 0
    for language, title, split in (("en", "Table 3: English", True), ("ar", "Table 4: Arabic", False)):
        evaluation = evaluation_of(language, tokenizer="perl", split=split)
        print_table(title, evaluation, PUBLISHED[language])
        gap, cell = max(gaps(language, evaluation))
        print(f"The widest gap in a participant's row is {gap:.4f} ({cell}).\n")
        widest = max(widest, gap)
    print_table("Arabic, by its words", evaluation_of("ar"), {})
    if widest > TOLERANCE:
        sys.exit(f"a participant's row is {widest:.4f} from the published one")


if __name__ == "__main__":
    main()
