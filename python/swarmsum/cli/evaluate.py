"""Compare methods, and other systems' stored summaries, by ROUGE on a corpus.

CORPUS is a JSON Lines file of topics (id, documents, references, and optionally language, words and query),
or a folder with a folder for each topic: its documents, plain or in DUC's SGML, and a references/ folder.

examples:
  swarmsum evaluate corpus.jsonl --method lead --method mds-acs --method oracle --runs 5
  swarmsum evaluate corpus.jsonl --method mds-acs --method mds-acs+greedy -o results.json
  swarmsum evaluate corpus.jsonl --system participants.jsonl --baseline ID9
  swarmsum evaluate duc2002/ --method dpso-eda --words 100 --runs 20 --measure recall
"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from ..evaluation.experiment import evaluate
from ..evaluation.scores import Score
from ..report.files import open_output
from .options import add_settings, setting_files, settings_from
from .output import progress
from .rouge import add_scoring, format_from, metrics_from, scoring_files, scoring_from


def add_arguments(parser: ArgumentParser) -> None:
    # Here --method may be repeated, so it replaces the flag that add_settings adds.
    parser.conflict_handler = "resolve"
    parser.add_argument("corpus", metavar="CORPUS", help="a JSON Lines file, or a folder of topics")
    add = parser.add_argument_group("comparison").add_argument
    add_settings(parser)
    add(
        "--method",
        action="append",
        metavar="NAME",
        help="a method, METHOD+SOLVER, or oracle; may be repeated (without --system: lead and coverage)",
    )
    add(
        "--system",
        action="append",
        default=[],
        metavar="PATH",
        help="stored summaries: JSON Lines of system, id and summary, or SYSTEM/TOPIC.txt; may be repeated",
    )
    add("--runs", type=int, default=1, metavar="N", help="of each method, with seeds from --seed up")
    add("--measure", choices=Score._fields, default="f", help="what is shown and compared (default: f)")
    add("--baseline", metavar="NAME", help="what the others are compared with (default: the first)")
    add("--jobs", type=int, metavar="N", help="how many processes to use (default: one for each core)")
    add_scoring(parser, prefix="rouge-")


def run(args: Namespace) -> int:
    inputs = [args.corpus, *args.system, *setting_files(args), *scoring_files(args)]
    with open_output(args.output, inputs) as output:
        settings = settings_from(args)
        evaluation = evaluate(
            args.corpus,
            methods=settings.pop("method", None),
            systems=args.system,
            metrics=metrics_from(args),
            rouge=scoring_from(args),
            progress=partial(progress, description="Evaluating"),
            **{name: getattr(args, name) for name in ("runs", "measure", "baseline", "jobs")},
            **{name: getattr(args, name) for name in ("confidence", "resamples", "encoding")},
            **settings,
        )
        forms = {"text": evaluation.__str__, "markdown": evaluation.to_markdown, "csv": evaluation.to_csv}
        forms["json"] = lambda: json.dumps(evaluation.to_dict(), ensure_ascii=False, indent=2)
        print(forms[format_from(args)](), file=output)
    return 0
