"""The `swarmsum` command: picks a subcommand, and turns whatever stops it into a clean exit."""

import argparse
import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from .. import __version__
from ..errors import InputError
from .output import tell

# Each is a module here, with `add_arguments(parser)`, `run(args)` and its help as its docstring.
_COMMANDS = {
    "summarize": "summarize files, folders or standard input",
    "brief": "sort a mixed pile into stories, and summarize each",
    "points": "count the points that many reviews or answers make",
    "batch": "summarize many groups of documents in parallel",
    "rouge": "score a summary against references",
    "evaluate": "compare methods on a corpus",
    "fit": "fit the default method to your own corpus",
}

_OVERVIEW = """\
Many related documents in, one short summary of their own sentences out.

commands:
{commands}

examples:
  swarmsum summarize articles/ --words 100
  swarmsum brief news/ -o briefing.html
  swarmsum points reviews.csv --rating stars --group-by product
  swarmsum rouge summary.txt reference.txt"""

_LISTS_OF_PATHS = ("paths", "known", "references", "corpora", "system")

# What a shell reports for a process that SIGINT or SIGPIPE stopped.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if argv is None:
        # The process is ours. Collecting garbage during imports and at exit is a tenth of a short run.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    if sys.stderr is None:
        # With nowhere to write, `print` would put messages among the results.
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            try:
                return _dispatch(sys.argv[1:] if argv is None else argv)
            finally:
                if sys.stdout is not None:
                    sys.stdout.flush()
    except InputError as error:
        tell(f"error: {error}")
        return 2
    except MemoryError:
        tell("error: there is not enough memory for this input: summarize it in parts")
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, and would report a second failure.
        if sys.stdout is not None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        tell(f"error: {error}")
        return 2


def _show_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """Other libraries' own kinds of warning are for programmers, and are not shown."""
    if category is UserWarning or category.__module__.startswith("swarmsum"):
        tell(f"warning: {message}")


def _dispatch(argv: Sequence[str]) -> int:
    name = argv[0] if argv and argv[0] in _COMMANDS else _overview().parse_args(argv).command
    command = import_module(f".{name}", __name__)
    parser = _Parser(f"swarmsum {name}", command.__doc__)
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(argv[argv.index(name) + 1 :])
    for argument in _LISTS_OF_PATHS:
        if paths := getattr(args, argument, None):
            setattr(args, argument, _expand_wildcards(paths))
    status: int = command.run(args)
    return status


def _expand_wildcards(paths: Sequence[str]) -> list[str]:
    """What a POSIX shell would have passed. Windows's do not expand them, and no shell does in quotes."""
    expanded = []
    for path in paths:
        matches = []
        if not set(path).isdisjoint("*?[") and not os.path.lexists(path):
            from glob import glob

            matches = sorted(glob(path, recursive=True))  # noqa: PTH207
            if "**" in path:
                # It matches each folder and also all that is in it, which would then be read twice.
                matches = [match for match in matches if not Path(match).is_dir()]
        expanded += matches or [path]
    return expanded


def _overview() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:<12}{purpose}" for name, purpose in _COMMANDS.items())
    parser = _Parser("swarmsum", _OVERVIEW.format(commands=commands))
    parser.add_argument("--version", action="version", version=f"swarmsum {__version__}")
    parser.add_argument(
        "command", choices=_COMMANDS, metavar="COMMAND", help="add --help after it for details"
    )
    return parser


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None) -> None:
        # A fixed width spares every run the import of shutil, with which argparse measures the terminal.
        formatter = partial(argparse.RawDescriptionHelpFormatter, width=80, max_help_position=28)
        super().__init__(prog, description=description, formatter_class=formatter)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see '{self.prog} --help'")
