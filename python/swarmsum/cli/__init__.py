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
from typing import NoReturn

from .. import __version__
from ..errors import InputError
from .output import tell

# Each is a module here, with `add_arguments(parser)`, `run(args)` and its help as its docstring.
_COMMANDS = {
    "summarize": "summarize files, folders or standard input",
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
  swarmsum summarize reviews.csv --group-by product -o reviews.html
  swarmsum rouge summary.txt reference.txt"""

# What a shell reports for a process that SIGINT or SIGPIPE stopped.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if argv is None:
        # The process is ours. Collecting garbage during imports and at exit is a tenth of a short run.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            try:
                return _dispatch(sys.argv[1:] if argv is None else argv)
            finally:
                sys.stdout.flush()
    except InputError as error:
        tell(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, and would report a second failure.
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
    status: int = command.run(parser.parse_intermixed_args(argv[argv.index(name) + 1 :]))
    return status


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
