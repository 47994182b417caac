"""Summarize many groups of documents in parallel: JSON Lines in, JSON Lines out, in the same order.

Each line is a group, such as {"id": 7, "documents": ["First text.", "Second text."]}. Its own
"query" replaces --query. Its own "language" and budget, such as "words", count where no flag sets them.
A document may be an object: its "text", and any of name, title, author, date, url, weight and metadata.

A bad group gets an error record in its place, and the exit status is then 1. If a run is
stopped, the same command resumes it.

examples:
  swarmsum batch groups.jsonl -o summaries.jsonl --words 50
  zcat groups.jsonl.gz | swarmsum batch - -o summaries.jsonl --jobs 8
  swarmsum batch groups.jsonl -o summaries.jsonl --scheduler tcp://127.0.0.1:8786
"""

import pickle
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from ..batch.groups import SharedSettings
from ..batch.lines import Line, open_lines
from ..batch.processes import Processes
from ..batch.records import Recorder, checksum
from ..batch.resume import open_resumable
from ..batch.stream import in_order, pool_for
from ..report.files import open_output
from .options import add_settings, settings_from
from .output import progress, tell


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("input", metavar="INPUT", help="a JSON Lines file, or - for standard input")
    add("-o", "--output", default="-", help="the file to write or resume (default: standard output)")
    add("--keep-old", action="store_true", help="resume after records made by other settings or versions")
    add("--jobs", type=int, metavar="N", help="how many groups are worked on at once (default: one per core)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster that has this scheduler")
    add("--encoding", help="the input's, if it is not UTF-8, UTF-16 or UTF-32")
    add_settings(parser)


def run(args: Namespace) -> int:
    settings = settings_from(args)
    tokenizer = checksum(pickle.dumps(settings["count_tokens"])) if args.tokenizer else None
    recorder = Recorder(SharedSettings(**settings), tokenizer)
    with ExitStack() as stack:
        lines = stack.enter_context(open_lines(args.input, args.encoding))
        client = None
        if args.scheduler is not None:
            from ..batch.cluster import connect

            client = stack.enter_context(connect(args.scheduler))
            if not client.nthreads():
                tell("the cluster has no workers yet: waiting for one")
        pool = pool_for(recorder, args.jobs, client, Processes)

        write: Callable[[str], None]
        if _is_stream(args.output):
            stream = stack.enter_context(open_output(args.output))
            write, groups, failures = partial(print, end="", file=stream, flush=True), 0, 0
        else:
            file = stack.enter_context(open_resumable(args.output))
            lines = file.resume(lines, recorder.stamp, args.keep_old)
            write, groups, failures = file.write, file.records, file.failures
            if groups:
                tell(f"{args.output} already has the first {groups:,} of the groups")

        records = stack.enter_context(closing(in_order(pool, lines, _chars)))
        for _, (record, failed) in records if args.output == "-" else progress(records, "Summarizing"):
            write(record)
            groups, failures = groups + 1, failures + failed
    if failures:
        tell(f'{failures:,} of {groups:,} groups failed: their records have an "error" that says why')
    return 1 if failures else 0


def _is_stream(output: str) -> bool:
    """A pipe or a device cannot be read back, and so cannot be resumed."""
    return output == "-" or (Path(output).exists() and not Path(output).is_file())


def _chars(line: Line) -> int:
    return len(line[1] or "")
