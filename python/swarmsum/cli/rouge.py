"""Score summaries against references, as ROUGE-1.5.5 does but in any script.

One summary gets its precision, recall and F. Many get their means, with bootstrap intervals: give a folder
of candidates and folders of references (a.txt goes with a.txt, a.1.txt or the files in a/), or use --lines.

examples:
  swarmsum rouge summary.txt reference1.txt reference2.txt
  swarmsum rouge system/ references/ --stem --metric rouge-2 --metric rouge-su4
  swarmsum rouge predictions.txt targets.txt --lines --format json
  swarmsum rouge summary.txt reference.txt --tokenizer perl --no-split
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..evaluation.pairs import read_pairs
from ..evaluation.scorer import DEFAULT_METRICS, rouge, stemming_language
from ..evaluation.scores import Score, Scores
from ..evaluation.statistics import average, check_bootstrap
from ..evaluation.tables import markdown_table, text_table
from ..readers.decoding import STANDARD_INPUT
from ..report.files import open_output
from ..report.formats import to_json
from ..report.table import csv_table
from .output import format_from, progress

FORMATS = ("text", "markdown", "json", "csv")
_PLAIN = ("stem", "split", "combine", "alpha", "word_limit", "byte_limit", "irregular_forms")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("candidate", metavar="CANDIDATE", help="a file with a sentence to a line, a folder of them, or -")
    add("references", metavar="REFERENCE", nargs="+", help="a file, or a folder of them")
    add("--lines", action="store_true", help="each line of the files is a summary of its own")
    add("--language", help="whose stemmer and sentence rules to use, as an ISO 639-1 code or English name")
    add_scoring(parser)


def add_scoring(parser: ArgumentParser, prefix: str = "") -> None:
    """Add the flags shared with evaluate. `prefix` sets apart those whose names the summarizer has too."""
    add = parser.add_argument_group("ROUGE").add_argument
    add(
        "--metric",
        action="append",
        metavar="NAME",
        help=f"such as rouge-3, rouge-w or rouge-s*; may be repeated (default: {', '.join(DEFAULT_METRICS)})",
    )
    add("--stem", action="store_true", help="count stems")
    add("--irregular-forms", metavar="PATH", help="WordNet's .exc files, for English stemming")
    add(
        f"--{prefix}stop-words",
        dest="rouge_stop_words",
        metavar="FILE",
        help="words to leave out of the counts",
    )
    add(
        f"--{prefix}tokenizer",
        dest="rouge_tokenizer",
        choices=("unicode", "perl"),
        default="unicode",
        help="perl deletes all but ASCII letters and digits, as the original does",
    )
    add("--split", action=BooleanOptionalAction, default=True, help="split lines into sentences for L and W")
    add("--combine", choices=("pooled", "best"), default="pooled", help="how several references count")
    add("--alpha", type=float, default=0.5, metavar="A", help="the weight of precision in F (default: 0.5)")
    add("--word-limit", type=int, metavar="N", help="score only the first N words of each text")
    add("--byte-limit", type=int, metavar="N", help="score only the first N bytes of each text")
    add("--confidence", type=float, default=95, metavar="PERCENT", help="of the intervals (default: 95)")
    add("--resamples", type=int, default=1000, metavar="N", help="for the intervals (default: 1000)")

    add = parser.add_argument_group("files").add_argument
    add("--encoding", help="of the input, such as cp1251 (default: detected)")
    add("--format", type=str.lower, choices=FORMATS, help="default: from the extension of -o, or else text")
    add("-o", "--output", metavar="FILE", help="write here instead of to standard output")


def scoring_from(args: Namespace) -> dict[str, Any]:
    """The keyword arguments of `rouge`, but for its metrics and language."""
    named = {"tokenizer": args.rouge_tokenizer, "stop_words": args.rouge_stop_words}
    return named | {name: getattr(args, name) for name in _PLAIN}


def metrics_from(args: Namespace) -> list[str]:
    return [name.strip() for given in args.metric or DEFAULT_METRICS for name in given.split(",")]


def scoring_files(args: Namespace) -> list[str]:
    return [path for path in (args.rouge_stop_words, args.irregular_forms) if path]


def run(args: Namespace) -> int:
    inputs = [args.candidate, *args.references]
    if inputs.count(STANDARD_INPUT) > 1:
        raise InputError("standard input can be read only once: put the other texts in files")
    check_bootstrap(args.confidence, args.resamples)
    with open_output(args.output, inputs + scoring_files(args)) as output:
        form = format_from(args, FORMATS)
        pairs = read_pairs(args.candidate, args.references, lines=args.lines, encoding=args.encoding)
        options = scoring_from(args)
        options.update(metrics=metrics_from(args), language=args.language)
        if args.stem and args.language is None:
            # Once for all of them, so that every pair is stemmed alike.
            references = [text for pair in pairs for text in pair.references]
            options["language"] = stemming_language(references, args.rouge_tokenizer)
        scores = {
            pair.name: rouge(pair.candidate, pair.references, **options)
            for pair in progress(pairs, "Scoring")
        }
        print(_report(scores, form, args), file=output)
    return 0


def _report(scores: dict[str, Scores], form: str, args: Namespace) -> str:
    first = next(iter(scores.values()))
    signature = first.signature
    if form == "csv":
        rows: list[list[Any]] = [
            [name, metric, *score, signature] for name in scores for metric, score in scores[name].items()
        ]
        return csv_table([["candidate", "metric", *Score._fields, "signature"], *rows])

    data: dict[str, Any] = {"scores": first.to_dict()}
    cells = [[metric.upper(), *(f"{value:.5f}" for value in score)] for metric, score in first.items()]
    corner = "Metric"
    if args.lines or Path(args.candidate).is_dir():
        means = average(scores.values(), confidence=args.confidence, resamples=args.resamples)
        data = {
            "scores": {metric: mean.to_dict() for metric, mean in means.items()},
            "candidates": {name: each.to_dict() for name, each in scores.items()},
        }
        cells = [[metric.upper(), *(each.text(5) for each in mean)] for metric, mean in means.items()]
        corner = f"Mean of {len(scores)}"
        signature += f"|confidence:{args.confidence:g}|resamples:{args.resamples}"
    if form == "json":
        return to_json({"signature": signature} | data, indent=2)
    table = markdown_table if form == "markdown" else text_table
    return f"{table([[corner, 'Precision', 'Recall', 'F'], *cells])}\n\n{signature}"
