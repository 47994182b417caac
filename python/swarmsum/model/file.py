"""The default method's fitted model, and its file."""

import json
import os
import zlib
from functools import cache
from typing import Any, Self

from .. import _core
from ..errors import InputError
from .judge import Judge, packaged, shipped_judge
from .networks import Network, compiled

FORMAT = 2
"""Format 1 is the same without `second`."""
_MOST_BYTES = 10_000_000


class Model:
    """What `swarmsum.fit` returns and `model=` takes: networks for summaries without a query, and with."""

    def __init__(
        self, general: Network, query: Network, second: Network | None = None, judge: Judge | None = None
    ) -> None:
        """`judge` replaces the shipped one, for cross-validation. It is not stored."""
        self.general, self.query, self.second, self.judge = general, query, second, judge or shipped_judge()
        self.core = _core.Model(
            compiled("general", general), second and compiled("second", second), compiled("query", query)
        )
        self.checksum = f"{zlib.crc32(repr(self._networks()).encode()):08x}"

    def _networks(self) -> tuple[Network, Network, Network | None]:
        return self.general, self.query, self.second

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"model must be a Model or the path of one, not {type(path).__name__}")
        try:
            with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
                return cls.from_json(file.read(_MOST_BYTES))
        except OSError as error:
            raise InputError(f"cannot read the model {path}: {error.strerror}") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise InputError(f"{path} is not a usable model ({cause}): fit one with swarmsum fit") from error

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        stored = json.loads(text)
        if stored["format"] not in range(1, FORMAT + 1):
            raise ValueError(
                f"it has format {stored['format']!r}, and this swarmsum reads up to format {FORMAT}"
            )
        return cls(stored["general"], stored["query"], stored.get("second"))

    def to_json(self) -> str:
        stored = {"format": FORMAT, "general": self.general, "second": self.second, "query": self.query}
        return json.dumps(stored).replace("], ", "],\n") + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        from ..report.files import open_output

        with open_output(path) as file:
            file.write(self.to_json())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._networks() == other._networks()

    def __hash__(self) -> int:
        return hash(self.checksum)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, self._networks()

    def __repr__(self) -> str:
        return f"<Model {self.checksum}>"


@cache
def shipped_model() -> Model:
    return Model.from_json(packaged("model.json"))
