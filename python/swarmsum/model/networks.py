"""A network as it is stored, and as the core takes it."""

import struct
import zlib
from collections.abc import Iterable
from functools import cache
from typing import NotRequired, TypedDict

from .. import _core


class Network(TypedDict):
    """One hidden layer of any number of rectified units, and a sigmoid output."""

    hidden: dict[str, list[float]]
    """For each feature by name, its weight in each unit. A feature that is absent has no weight."""
    bias: list[float]
    output: list[float]
    output_bias: float
    lead_weight: NotRequired[float]
    """In a general network that must serve any genre: what early sentences earn beyond its estimate."""


@cache
def feature_names(network: str) -> list[str]:
    return _core.feature_names()[network]


def compiled(name: str, network: Network) -> _core.Network:
    features, units = feature_names(name), len(network["output"])
    if unknown := network["hidden"].keys() - set(features):
        raise ValueError(f"this swarmsum has no feature {min(unknown)!r}")
    rows = [network["hidden"].get(feature, [0.0] * units) for feature in features]
    if any(len(row) != units for row in (*rows, network["bias"])):
        raise ValueError(f"each row needs {units} weights")
    return _core.Network(name, rows, network["bias"], network["output"], network["output_bias"])


def checksum(networks: Iterable[Network]) -> int:
    """From the numbers' bytes, since writing them out as text would slow the command's start."""
    total = 0
    for network in networks:
        rest = [*network["bias"], *network["output"], network["output_bias"], network.get("lead_weight", 0.0)]
        for name, row in (*sorted(network["hidden"].items()), ("", rest)):
            total = zlib.crc32(name.encode() + struct.pack(f"<{len(row)}d", *row), total)
    return total
