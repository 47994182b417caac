"""The flags that the subcommands share. `Summarizer` checks their values."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from typing import Any

from ..errors import InputError
from ..readers import read_all
from ..readers.decoding import read_text, system_text
from ..settings import SETTINGS

_GROUPS = {
    "length": "length (choose one; the default is 100 words)",
    "content": "content",
    "search": "search",
}
_FLAGS = {name: setting.flag for name, setting in SETTINGS.items() if setting.flag}


def add_settings(parser: ArgumentParser, only: Collection[str] | None = None) -> None:
    """Add a flag for each setting of `Summarizer` that a command line can give, or for `only` those."""
    groups = {group: parser.add_argument_group(title) for group, title in _GROUPS.items()}

    def add(group: str, name: str, purpose: str, **details: Any) -> None:
        if only is None or name in only:
            groups[group].add_argument("--" + name.replace("_", "-"), help=purpose, **details)
        else:
            parser.set_defaults(**{name: None})

    for name, (group, kind, metavar, purpose) in _FLAGS.items():
        if kind is bool:
            add(group, name, purpose, action="store_true", default=None)
        else:
            add(group, name, purpose, type=system_text if metavar == "TEXT" else kind, metavar=metavar)
    add("length", "tokenizer", "a tokenizer.json, or a Hugging Face model's name", metavar="NAME_OR_FILE")
    add("content", "known", "what you have already read; may be repeated", action="append", metavar="PATH")
    add("content", "stop_words", "replaces the language's own; one word to a line", metavar="FILE")


def settings_from(args: Namespace) -> dict[str, Any]:
    """The keyword arguments of `Summarizer`, for the flags that were given."""
    settings = {name: value for name in _FLAGS if (value := getattr(args, name)) is not None}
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
        reading = {name: getattr(args, name, None) for name in ("column", "encoding", "header")}
        settings["known"] = read_all(args.known, **reading)
    return settings


def setting_files(args: Namespace) -> list[str]:
    """The paths that the settings read. Like any input, they must not be overwritten."""
    return [path for path in (*(args.known or ()), args.stop_words, args.model, args.tokenizer) if path]
