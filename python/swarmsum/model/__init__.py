"""The default method's fitted model, and its file."""

import json
import os
import zlib
from functools import cache
from typing import Any, Self, TypedDict

from .. import _core
from ..errors import InputError

FORMAT = 1
_MOST_BYTES = 1_000_000


class Network(TypedDict):
    """One hidden layer of rectified units, and a sigmoid output."""

    hidden: dict[str, list[float]]
    """For each feature by name, its weight in each unit. A feature that is absent has no weight."""
    bias: list[float]
    output: list[float]
    output_bias: float


class Model:
    """What `swarmsum.fit` returns and `model=` takes: one network without a query, and one with."""

    def __init__(self, general: Network, query: Network) -> None:
        self.general, self.query = general, query
        numbers = [
            _numbers(each, *layout)
            for each, layout in zip((general, query), _core.model_layout(), strict=True)
        ]
        self.core = _core.Model(*numbers)
        self.checksum = f"{zlib.crc32(repr(numbers).encode()):08x}"

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"model must be a Model or the path of one, not {type(path).__name__}")
        try:
            with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
                stored = json.loads(file.read(_MOST_BYTES))
            if stored["format"] != FORMAT:
                raise ValueError(
                    f"it has format {stored['format']!r}, and this swarmsum reads format {FORMAT}"
                )
            return cls(stored["general"], stored["query"])
        except OSError as error:
            raise InputError(f"cannot read the model {path}: {error.strerror}") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise InputError(f"{path} is not a usable model ({cause}): fit one with swarmsum fit") from error

    def to_json(self) -> str:
        stored = {"format": FORMAT, "general": self.general, "query": self.query}
        return json.dumps(stored).replace("], ", "],\n") + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        from ..report.files import open_output

        with open_output(path) as file:
            file.write(self.to_json())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and (self.general, self.query) == (other.general, other.query)

    def __hash__(self) -> int:
        return hash(self.checksum)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.general, self.query)

    def __repr__(self) -> str:
        return f"<Model {self.checksum}>"


@cache
def shipped_model() -> Model:
    return Model.load(os.path.join(os.path.dirname(__file__), "model.json"))  # noqa: PTH118, PTH120


def _numbers(network: Network, features: list[str], units: int) -> list[float]:
    if unknown := network["hidden"].keys() - set(features):
        raise ValueError(f"this swarmsum has no feature {min(unknown)!r}")
    rows = [
        *(network["hidden"].get(name, [0.0] * units) for name in features),
        network["bias"],
        network["output"],
    ]
    if any(len(row) != units for row in rows):
        raise ValueError(f"each row needs {units} weights")
    return [float(number) for row in rows for number in row] + [float(network["output_bias"])]
