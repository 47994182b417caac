"""Compare methods, and other systems' stored summaries, on a corpus, by ROUGE or by the answers they keep.

CORPUS is a JSON Lines file of topics (documents, references or answers, and optionally id, language, words
and query), or a folder with a folder for each topic: its documents, plain or in DUC's SGML, and references/.

examples:
  swarmsum evaluate corpus.jsonl --method lead --method mds-acs --method oracle --runs 5
  swarmsum evaluate corpus.jsonl --method mds-acs --method mds-acs+greedy -o results.json
  swarmsum evaluate corpus.jsonl --system participants.jsonl --baseline ID9
  swarmsum evaluate test.jsonl --columns documents=article,references=abstract --system outputs.txt
  swarmsum evaluate questions.jsonl --method bm25 --method coverage
  swarmsum evaluate duc2002/ --method dpso-eda --words 100 --runs 20 --measure recall
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from ..errors import InputError
from ..evaluation.experiment import evaluate
from ..evaluation.scores import Score
from ..report.files import open_output
from ..report.formats import to_json
from .options import add_settings, setting_files, settings_from
from .output import format_from, progress
from .rouge import FORMATS, add_scoring, metrics_from, scoring_files, scoring_from


def add_arguments(parser: ArgumentParser) -> None:
    # Here --method may be repeated, so it replaces the flag that add_settings adds.
    parser.conflict_handler = "resolve"
    parser.add_argument("corpus", metavar="CORPUS", help="a JSON Lines file, or a folder of topics")
    parser.add_argument(
        "--columns", metavar="FIELD=NAME,...", help="the corpus's own names, as in documents=article"
    )
    add = parser.add_argument_group("comparison").add_argument
    add_settings(parser)
    add(
        "--method",
        action="append",
        metavar="NAME",
        help="a method, METHOD+SOLVER, bm25, random or oracle; may be repeated (default: lead and coverage)",
    )
    add(
        "--system",
        action="append",
        default=[],
        metavar="PATH",
        help="stored summaries: one to a line, JSON Lines or SYSTEM/TOPIC.txt; may be repeated",
    )
    add("--runs", type=int, default=1, metavar="N", help="of each method, with seeds from --seed up")
    add("--measure", choices=Score._fields, default="f", help="what is shown and compared (default: f)")
    add("--baseline", metavar="NAME", help="what the others are compared with (default: the first)")
    add("--jobs", type=int, metavar="N", help="how many summaries are made at once (default: one per core)")
    add_scoring(parser, prefix="rouge-")


def run(args: Namespace) -> int:
    inputs = [args.corpus, *args.system, *setting_files(args), *scoring_files(args)]
    with open_output(args.output, inputs) as output:
        form = format_from(args, FORMATS)
        settings = settings_from(args)
        evaluation = evaluate(
            args.corpus,
            methods=settings.pop("method", None),
            systems=args.system,
            columns=_columns(args.columns),
            metrics=metrics_from(args) if args.metric else None,
            rouge=scoring_from(args),
            progress=partial(progress, description="Evaluating"),
            **{name: getattr(args, name) for name in ("runs", "measure", "baseline", "jobs")},
            **{name: getattr(args, name) for name in ("confidence", "resamples", "encoding")},
            **settings,
        )
        forms = {"text": evaluation.__str__, "markdown": evaluation.to_markdown, "csv": evaluation.to_csv}
        forms["json"] = lambda: to_json(evaluation.to_dict(), indent=2)
        print(forms[form](), file=output)
    return 0


def _columns(text: str | None) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in text.split(",")] if text else []
    if not all(name for _, _, name in pairs):
        raise InputError(f"--columns takes pairs such as documents=article,references=abstract, not {text!r}")
    return {field.strip(): name.strip() for field, _, name in pairs}
