"""Each of the papers' objectives under each solver, on English MultiLing: value reached and ROUGE.

Prints Markdown for docs/papers.md. Name objectives as arguments to run only those.
"""

import sys
from functools import partial
from pathlib import Path
from statistics import fmean, pstdev

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import swarmsum
from shared_data import DATA
from swarmsum.cli.output import progress
from swarmsum.evaluation.tables import markdown_table

SEEDS = 5
SEARCHES = ["greedy", "bpso", "dpso-eda", "acs", "local-search"]
SOLVERS = {"mds-acs": [*SEARCHES, "exact"], "dpso-eda": SEARCHES, "dpso-eda-mean": SEARCHES}
# These reach the same value with every seed.
RUN_ONCE = {"greedy", "exact"}


def result_of(objective, solver):
    name = f"{objective}+{solver}"
    return swarmsum.evaluate(
        DATA / "corpora" / "multiling2011_en.jsonl",
        methods=name,
        runs=1 if solver in RUN_ONCE else SEEDS,
        metrics=["rouge-1", "rouge-2"],
        jobs=1,
        progress=partial(progress, description=name),
    )[name]


def rows_of(objective):
    results = {solver: result_of(objective, solver) for solver in SOLVERS[objective]}
    values = {
        solver: [[trial.objective for trial in runs] for runs in result.trials.values()]
        for solver, result in results.items()
    }
    best = [max(map(max, topic)) for topic in zip(*values.values(), strict=True)]
    for solver, result in results.items():
        shares = [
            [100 * value / most for value in runs] for runs, most in zip(values[solver], best, strict=True)
        ]
        by_seed = [fmean(topics) for topics in zip(*shares, strict=True)]
        yield [
            objective,
            solver,
            f"{result.objective:.4g}",
            f"{fmean(by_seed):.1f}" + f" ± {pstdev(by_seed):.1f}" * (solver not in RUN_ONCE),
            *(f"{average.f.mean:.4f}" for average in result.scores.values()),
        ]


def main():
    header = ["Objective", "Solver", "Value", "% of best", "ROUGE-1", "ROUGE-2"]
    print(markdown_table([header, *(row for name in sys.argv[1:] or SOLVERS for row in rows_of(name))]))


if __name__ == "__main__":
    main()
