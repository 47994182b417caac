"""Each setting, declared once: its type, its check, its default, its flag and its part of the signature."""

import json
from collections.abc import Callable, Iterable
from os import PathLike
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict, get_args

from ..errors import InputError
from ..model import Model
from ..records import Documents, as_documents
from ..records.inputs import checksum
from ..text.languages import language_code
from ..text.lexicon import function_name
from ..text.normalize import normalize
from ..text.splitting import SPLITTERS, Splitter
from ..text.stemming import stemmer_name
from ..text.stop_words import stop_words_for
from .methods import METHODS, Method
from .parameters import one_of, real, whole
from .solvers import SOLVERS, Solver

MethodName: TypeAlias = Literal["coverage", "mds-acs", "dpso-eda", "dpso-eda-mean", "lead", "centroid"]
SolverName: TypeAlias = Literal["local-search", "acs", "dpso-eda", "bpso", "greedy", "exact"]
Order: TypeAlias = Literal["reading", "source"]
Scorer: TypeAlias = Callable[[Any, list[str]], Iterable[Any]]


class Flag(NamedTuple):
    """How the command takes a setting."""

    group: Literal["length", "content", "search"]
    type: type
    metavar: str | None
    help: str


class Setting(NamedTuple):
    check: Callable[[str, Any], object]
    """From its name and a value that is not None, to its one checked form."""
    flag: Flag | None = None
    default: object = None
    signed: Callable[[Any], object] | None = None
    """What the signature adds for a value that is not the default."""


def _length(unit: str) -> Setting:
    return Setting(_positive, Flag("length", int, "N", f"at most N {unit}"))


def _positive(name: str, value: object) -> int:
    return whole(name, value, 1)


def _ratio(name: str, value: object) -> float:
    if (ratio := real(name, value, 0.0, 1.0)) == 0:
        raise InputError("ratio must be above 0: it is the share of the input's words to keep")
    return ratio


def _of_type(kind: Any, description: str) -> Callable[[str, object], object]:
    def check(name: str, value: object) -> object:
        if not isinstance(value, kind):
            raise InputError(f"{name} must be {description}, not {type(value).__name__}")
        return value

    return check


def _stop_words(_: str, words: object) -> frozenset[str]:
    if isinstance(words, str):
        name = {"none": "und", "smart": "en"}.get(words.lower(), words)
        try:
            return stop_words_for(language_code(name))
        except InputError:
            raise InputError(
                f"unknown stop words {words!r}: name a language or 'none', or pass a list"
            ) from None
    listed: list[Any] = list(words) if isinstance(words, Iterable) else [words]
    if not all(isinstance(word, str) for word in listed):
        raise InputError("stop_words must be a list of str, or the name of a language")
    return frozenset(normalize([word.strip() for word in listed]))


_function = _of_type(Callable, "a function")


class Options(TypedDict, total=False):
    """The keyword arguments of `summarize`, `Summarizer` and `Collection`.

    None means the default, except that a budget is replaced only by another.
    """

    words: Annotated[int | None, _length("words")]
    sentences: Annotated[int | None, _length("sentences")]
    chars: Annotated[int | None, _length("characters")]
    ratio: Annotated[
        float | None,
        Setting(_ratio, Flag("length", float, "R", "at most this share of the input's words, such as 0.1")),
    ]
    tokens: Annotated[int | None, _length("tokens, as --tokenizer counts them")]
    count_tokens: Annotated[Callable[[str], int] | None, Setting(_function, signed=function_name)]
    method: Annotated[
        MethodName | Method | None,
        Setting(
            lambda name, value: (
                value if isinstance(value, Method) else METHODS[one_of(name, value, (*METHODS,))]
            ),
            Flag("search", str, None, f"{', '.join(METHODS)} (default: the first)"),
            METHODS["coverage"],
        ),
    ]
    solver: Annotated[
        SolverName | Solver | None,
        Setting(
            lambda name, value: value if isinstance(value, Solver) else one_of(name, value, (*SOLVERS,)),
            Flag("search", str, None, f"replaces the method's own: {', '.join(SOLVERS)}"),
        ),
    ]
    language: Annotated[
        str | None,
        Setting(
            lambda _, value: language_code(value),
            Flag("content", str, None, "an ISO 639-1 code or English name (default: detected)"),
        ),
    ]
    known: Annotated[
        Documents | None, Setting(lambda _, value: as_documents(value), signed=lambda known: known.checksum)
    ]
    min_relevance: Annotated[
        float | None,
        Setting(
            lambda name, value: real(name, value, 0.0, 1.0),
            Flag("content", float, "P", "with --query, leave out what is less likely than this to help"),
            signed=str,
        ),
    ]
    scorer: Annotated[Scorer | None, Setting(_function, signed=function_name)]
    cite: Annotated[
        bool | None,
        Setting(
            _of_type(bool, "True or False"),
            Flag("content", bool, None, "put each source's sentences under a line '[n] title'"),
            False,
            str,
        ),
    ]
    order: Annotated[
        Order | None,
        Setting(
            lambda name, value: one_of(name, value, get_args(Order)),
            Flag("content", str, None, "reading (default) or source"),
            "reading",
        ),
    ]
    stemmer: Annotated[
        str | Callable[[str], str] | None,
        Setting(
            lambda _, value: value if callable(value) else stemmer_name(str(value)),
            Flag("content", str, "NAME", "replaces the language's own"),
        ),
    ]
    stop_words: Annotated[
        str | Iterable[str] | None, Setting(_stop_words, signed=lambda words: checksum(sorted(words)))
    ]
    splitter: Annotated[
        Splitter | None,
        Setting(
            lambda name, value: value if callable(value) else one_of(name, value, SPLITTERS),
            signed=lambda value: value if isinstance(value, str) else function_name(value),
        ),
    ]
    model: Annotated[
        Model | str | PathLike[str] | None,
        Setting(
            lambda _, value: value if isinstance(value, Model) else Model.load(value),
            Flag("search", str, "FILE", "your own fitted model"),
        ),
    ]
    effort: Annotated[
        int | None, Setting(_positive, Flag("search", int, "N", "how long the default solver searches"))
    ]
    threads: Annotated[
        int | None,
        Setting(
            lambda name, value: whole(name, value, 1, 4096),
            Flag("search", int, "N", "how many threads it may use"),
        ),
    ]
    seed: Annotated[
        int | None,
        Setting(
            lambda name, value: whole(name, value, 0, 2**64 - 1),
            Flag("search", int, "N", "the same seed gives the same summary (default: 0)"),
            0,
        ),
    ]
    query: Annotated[
        str | None,
        Setting(
            _of_type(str, "a str"),
            Flag("content", str, "TEXT", "what the summary should answer"),
            signed=json.dumps,
        ),
    ]


SETTINGS: dict[str, Setting] = {name: hint.__metadata__[0] for name, hint in Options.__annotations__.items()}
