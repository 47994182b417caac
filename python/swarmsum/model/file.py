"""The default method's fitted model, and its file."""

import json
import os
from functools import cache
from typing import Any, Self

from .. import _core
from ..errors import InputError
from .judge import Judge, packaged, shipped_judge
from .networks import Network, checksum, compiled

FORMAT = 1
_MOST_BYTES = 10_000_000


class Model:
    """What `swarmsum.fit` returns and `model=` takes: networks for prose, conversations and queries."""

    def __init__(
        self,
        general: Network,
        query: Network,
        conversation: Network | None = None,
        judge: Judge | None = None,
    ) -> None:
        """Without a network of their own, conversations use the general one.

        `judge` replaces the shipped one, for cross-validation. It is not stored.
        """
        self.general, self.query, self.conversation = general, query, conversation
        self.judge = judge or shipped_judge()
        self.core = _core.Model(
            _weigher("general", general),
            _weigher("conversation", conversation or general),
            compiled("query", query),
        )
        self.checksum = f"{checksum(self._networks().values()):08x}"

    def _networks(self) -> dict[str, Network]:
        networks = {"general": self.general, "query": self.query, "conversation": self.conversation}
        return {name: network for name, network in networks.items() if network is not None}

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
        if stored["format"] != FORMAT:
            raise ValueError(f"it has format {stored['format']!r}, and this swarmsum reads format {FORMAT}")
        return cls(stored["general"], stored["query"], stored.get("conversation"))

    def to_json(self) -> str:
        stored = {"format": FORMAT, **self._networks()}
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
        return Model, (self.general, self.query, self.conversation)

    def __repr__(self) -> str:
        return f"<Model {self.checksum}>"


def _weigher(name: str, network: Network) -> tuple[_core.Network, float]:
    if not 0 <= (lead_weight := network.get("lead_weight", 0.0)) <= 1000:
        raise ValueError("its lead_weight is not from 0 to 1000")
    return compiled(name, network), lead_weight


@cache
def shipped_model() -> Model:
    return Model.from_json(packaged("model.json"))
