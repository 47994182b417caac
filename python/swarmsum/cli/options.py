"""The flags that the subcommands share. `Summarizer` checks their values."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ..errors import InputError
from ..readers import read
from ..readers.decoding import read_text, system_text

# These reach `Summarizer` as they were typed.
_PLAIN = (
    *("words", "sentences", "chars", "ratio", "tokens"),
    *("query", "language", "order", "stemmer"),
    *("method", "solver", "model", "effort", "threads", "seed"),
)


def add_settings(parser: ArgumentParser) -> None:
    """Add a flag for each budget and plain setting of `Summarizer`."""
    add = parser.add_argument_group("length (choose one; the default is 100 words)").add_argument
    add("--words", type=int, metavar="N", help="at most N words")
    add("--sentences", type=int, metavar="N", help="at most N sentences")
    add("--chars", type=int, metavar="N", help="at most N characters")
    add("--ratio", type=float, metavar="R", help="at most this share of the input's words, such as 0.1")
    add("--tokens", type=int, metavar="N", help="at most N tokens, as --tokenizer counts them")
    add(
        "--tokenizer", metavar="NAME_OR_FILE", help="a tokenizer.json, or a Hugging Face model to get it from"
    )

    add = parser.add_argument_group("content").add_argument
    add("--query", type=system_text, metavar="TEXT", help="what the summary should answer")
    add("--known", action="append", metavar="PATH", help="what you have already read; may be repeated")
    add("--language", help="an ISO 639-1 code or English name (default: detected)")
    add("--order", help="reading (default) or source")
    add("--stemmer", metavar="NAME", help="replaces the language's own")
    add("--stop-words", metavar="FILE", help="replaces the language's own; one word to a line")

    add = parser.add_argument_group("search").add_argument
    add("--method", help="coverage (default), mds-acs, dpso-eda, dpso-eda-mean, lead or centroid")
    add("--solver", help="replaces the method's own: local-search, acs, dpso-eda, bpso, greedy or exact")
    add("--model", metavar="FILE", help="your own fitted model")
    add("--effort", type=int, metavar="N", help="how long the default solver searches")
    add("--threads", type=int, metavar="N", help="how many threads it may use")
    add("--seed", type=int, metavar="N", help="the same seed gives the same summary (default: 0)")


def settings_from(args: Namespace) -> dict[str, Any]:
    """The keyword arguments of `Summarizer`, for the flags that were given."""
    settings = {name: value for name in _PLAIN if (value := getattr(args, name)) is not None}
    if (args.tokens is None) != (args.tokenizer is None):
        raise InputError(
            "--tokens and --tokenizer go together, as in --tokens 200 --tokenizer tokenizer.json"
        )
    if args.tokenizer is not None:
        from .tokenizer import TokenCounter

        settings["count_tokens"] = TokenCounter(args.tokenizer)
    if args.stop_words is not None:
        settings["stop_words"] = read_text(args.stop_words).split()
    if args.known:
        # A command that has these flags for its input reads --known in the same way.
        reading: dict[str, Any] = {name: getattr(args, name, None) for name in ("column", "encoding")}
        settings["known"] = [document for path in args.known for document in read(path, **reading)]
    return settings


def setting_files(args: Namespace) -> list[str]:
    """The paths that the settings read. Like any input, they must not be overwritten."""
    return [path for path in (*(args.known or ()), args.stop_words, args.model, args.tokenizer) if path]
