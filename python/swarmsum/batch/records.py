"""From a line of the command's input to its line of output.

Each output record opens with a stamp, `FORMAT:SETTINGS:GROUP`, whose last two parts are checksums of what it
was made from. That is all the state there is: a run resumes by comparing stamps.
"""

import json
from contextlib import suppress
from hashlib import blake2b
from typing import Any, NamedTuple

from .._core import VERSION
from ..errors import InputError
from ..model import shipped_model
from ..records import MOST_CHARS
from ..report.formats import to_json
from ..settings import UNITS
from .documents import document_from, given_fields
from .groups import SharedSettings
from .lines import ONE_TO_A_LINE, UNDECODED, Line

FORMAT = 1
STAMP = "resume"

# As people's tools write it: raw tabs inside strings, and NaN for a missing value.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda name: None if name == "NaN" else name)
_NOT_DECODED = "the line is not in the expected encoding: save the file as UTF-8, or name its --encoding"


class _Group(NamedTuple):
    stamp: str
    id: object
    documents: Any
    own_settings: dict[str, Any]
    error: str | None


class Recorder:
    """Called with a line, it gives the output record and whether that is an error record."""

    def __init__(self, shared: SharedSettings, tokenizer: str | None) -> None:
        """`tokenizer` tells one `count_tokens` from another."""
        self._shared = shared
        settings = shared.summarizer.settings
        described = vars(settings) | {
            "count_tokens": None,
            "budget": (*settings.budget[:2], tokenizer),
            "known": [document.text for document in settings.known or ()],
            "stop_words": None if settings.stop_words is None else sorted(settings.stop_words),
            "model": (settings.model or shipped_model()).checksum,
            "threads": None,
        }
        self._settings = checksum(ascii((VERSION, described, shared.left_to_groups)).encode())

    def __call__(self, line: Line) -> tuple[str, bool]:
        stamp, identifier, documents, own_settings, error = self._parse(line[1])
        try:
            if error is None:
                result = self._shared.summarizer(_documents(documents), **own_settings).to_dict()
                result |= _described(documents)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as failure:  # Even a panic: else no run could ever get past this line.
            error = str(failure) if isinstance(failure, InputError) else repr(failure)
        if error is not None:
            result = {"line": line[0], "error": error}
        return to_json({STAMP: stamp, "id": identifier, **result}, None) + "\n", error is not None

    def stamp(self, line: Line) -> str:
        return self._parse(line[1]).stamp

    def _parse(self, text: str | None) -> _Group:
        identifier = None
        try:
            if text is None:
                raise InputError(f"the line is past the limit of {MOST_CHARS:,} characters: split the group")
            value = _decode(text)
            identifier = value.get("id") if isinstance(value, dict) else None
            if UNDECODED in text:
                raise InputError(_NOT_DECODED)
            documents, own = self._shared.split(value)
            own = {name: _setting(name, value) for name, value in own.items() if value != ""}
            return _Group(self._stamp([identifier, documents, own]), identifier, documents, own, None)
        except InputError as error:
            return _Group(self._stamp(text), identifier, None, {}, str(error))
        except RecursionError:
            return _Group(self._stamp(text), None, None, {}, "the line is nested too deeply: flatten it")

    def _stamp(self, made_from: object) -> str:
        return f"{FORMAT}:{self._settings}:{checksum(json.dumps(made_from).encode())}"


def _decode(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except ValueError as error:
        cause = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        invalid = f"the line is not valid JSON ({cause}): put each group whole on one line"
        raise InputError(_NOT_DECODED if UNDECODED in text else invalid) from None


def _setting(name: str, value: object) -> object:
    """An exported table may have "50" or 50.0 for 50."""
    if name in UNITS and isinstance(value, str):
        with suppress(ValueError):
            value = float(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _documents(documents: Any) -> Any:
    if not isinstance(documents, list):
        return documents
    if any(isinstance(each, dict) and "documents" in each for each in documents):
        raise InputError(f"the line is a list of groups: {ONE_TO_A_LINE}")
    return [document_from(each) if isinstance(each, dict) else each for each in documents]


def _described(documents: Any) -> dict[str, Any]:
    """What the input says of each document, for the reader of a sentence's `document` to look up."""
    if not isinstance(documents, list) or not any(isinstance(each, dict) for each in documents):
        return {}
    return {"documents": [given_fields(each) if isinstance(each, dict) else {} for each in documents]}


def checksum(data: bytes) -> str:
    return blake2b(data, digest_size=6).hexdigest()
