"""Fit the default method's model to your own corpus of documents and people's summaries.

A corpus is a JSON Lines file or a folder, as for 'swarmsum evaluate'.

examples:
  swarmsum fit tickets.jsonl -o model.json
  swarmsum summarize new-tickets/ --model model.json
"""

from argparse import ArgumentParser, Namespace

from ..evaluation.corpora import load_corpus
from ..report.files import open_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="each corpus counts alike")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="where to write the model")
    parser.add_argument("--encoding", help="of the corpus (default: detected)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same model")


def run(args: Namespace) -> int:
    from ..model.fitting import fit

    with open_output(args.output, args.corpora) as output:
        corpora = [load_corpus(path, encoding=args.encoding) for path in args.corpora]
        output.write(fit(*corpora, seed=args.seed).to_json())
    return 0
