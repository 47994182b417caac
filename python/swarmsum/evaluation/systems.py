"""Other systems' stored summaries."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from os.path import exists
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import InputError
from ..readers.decoding import STANDARD_INPUT, StrPath, display_name, read_text
from ..readers.folders import files_in
from .entrants import summary_text
from .fields import Fields, json_lines
from .pairs import lines_of

Outputs: TypeAlias = StrPath | Iterable[Any] | Mapping[Any, Any]
Systems: TypeAlias = StrPath | Iterable[StrPath] | Mapping[str, Outputs]

_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_NAME_THEM = "to give the summaries themselves, name their system, as in systems={'mine': summaries}"


def stored_systems(
    systems: Systems, ids: Sequence[str], encoding: str | None
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each system's name, and its summaries by the id of their topic."""
    if isinstance(systems, Mapping):
        for name, outputs in systems.items():
            if isinstance(outputs, str | PathLike):
                found = _load(outputs, encoding)
                if len(found) > 1:
                    raise InputError(f"{display_name(outputs)} holds several systems: pass it without a name")
                [outputs] = found.values()
            yield str(name), _by_id(str(name), outputs, ids)
        return
    for path in systems if isinstance(systems, Iterable) and not isinstance(systems, str) else [systems]:
        if not isinstance(path, str | PathLike):
            raise InputError(f"systems must be paths; {_NAME_THEM}")
        if path != STANDARD_INPUT and not exists(path):  # noqa: PTH110 (Path's raises on a long text)
            raise InputError(f"there is no file {str(path)!r:.80}: check the path, or {_NAME_THEM}")
        for name, outputs in _load(path, encoding).items():
            yield name, _by_id(name, outputs, ids)


class _Lines(list[str]):
    """A text file's. Blank ones at its end may be padding, or empty summaries."""


def _by_id(name: str, outputs: object, ids: Sequence[str]) -> dict[str, str]:
    if not isinstance(outputs, Iterable):
        raise InputError(f"the system {name!r} must be a list of summaries, or a mapping from id to summary")
    if not isinstance(outputs, Mapping):
        listed = list(outputs)
        while isinstance(outputs, _Lines) and len(listed) > len(ids) and not listed[-1].strip():
            listed.pop()
        if len(listed) != len(ids):
            raise InputError(
                f"the system {name!r} has {len(listed):,} summaries for {len(ids):,} topics: "
                "give one for each, in the corpus's order, and in a text file one to a line"
            )
        outputs = dict(zip(ids, listed, strict=True))
    return {str(id): text for id, summary in outputs.items() if (text := summary_text(summary)) is not None}


def _load(path: StrPath, encoding: str | None) -> Mapping[str, Outputs]:
    """From files at SYSTEM/TOPIC.txt, JSON Lines with `system`, `id` and `summary`, or plain lines."""
    if Path(path).is_dir():
        entries = _in_folder(Path(path), encoding)
    elif _JSON_OBJECT.match(text := read_text(path, encoding)) or ".json" in Path(path).suffix.lower():
        entries = _in_json_lines(text, path)
    else:
        return {Path(path).stem: _Lines(lines_of(text))}
    systems: dict[str, dict[str, str]] = {}
    for system, topic, summary in entries:
        if topic in systems.setdefault(system, {}):
            raise InputError(f"{display_name(path)} has two summaries of {topic!r} by {system!r}: keep one")
        systems[system][topic] = summary
    if not systems:
        raise InputError(f"{display_name(path)} holds no summaries: check the path")
    return systems


def _in_folder(folder: Path, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    for file in files_in(folder):
        system = (
            folder.resolve().name if file.parent == folder else file.parent.relative_to(folder).as_posix()
        )
        yield system, file.name.removesuffix(".txt"), read_text(file, encoding)


def _in_json_lines(text: str, path: StrPath) -> Iterator[tuple[str, str, str]]:
    for place, record in json_lines(text, path):
        fields = Fields(record, place)
        system = fields.get("system", str, int, default=Path(path).stem)
        yield str(system), str(fields.need("id", str, int)), fields.need("summary", str)
