"""What was fitted to labelled sentences. It ships with swarmsum, and `training/` refits it."""

import json
import os
from collections.abc import Mapping
from functools import cache

from .. import _core
from .networks import Network, compiled

NETWORKS = ("junk", "lost", "needs", "antecedent", "same")


class Judge:
    def __init__(self, networks: Mapping[str, Network], tables: bytes, languages: list[str]) -> None:
        """`tables` and `languages` are as `rust/bindings/model.rs` describes."""
        self.networks, self.tables, self.languages = networks, tables, languages
        self.core = _core.Judge([compiled(name, networks[name]) for name in NETWORKS], tables, languages)


def packaged(name: str) -> bytes:
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:  # noqa: PTH118, PTH120, PTH123 (pathlib is slow to import)
        return file.read()


@cache
def shipped_judge() -> Judge:
    stored = json.loads(packaged("judge.json"))
    return Judge(stored["networks"], packaged("judge.bin"), stored["languages"])
