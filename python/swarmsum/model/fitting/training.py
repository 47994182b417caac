"""Fitting one small network to weighted examples."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..networks import Network

Floats: TypeAlias = NDArray[np.float32]

_BATCH = 512
_LEARNING_RATE = 0.01
_SIGNIFICANT_DIGITS = 5


class Examples(NamedTuple):
    features: Floats
    targets: Floats
    weights: Floats

    def scaled(self, factor: float) -> "Examples":
        return self._replace(weights=self.weights * np.float32(factor))

    @staticmethod
    def concatenate(parts: "list[Examples]") -> "Examples":
        return Examples(*map(np.concatenate, zip(*parts, strict=True)))


class Recipe(NamedTuple):
    units: int
    weight_decay: float
    steps: int
    squared_error: bool = False
    """A sum of chances gains little from telling 1% from 0.1%, which cross-entropy works hard at."""


def train(examples: Examples, names: list[str], recipe: Recipe, seed: int) -> Network:
    """AdamW on batches drawn by weight, with a learning rate that falls to nothing."""
    units, weight_decay, steps, squared_error = recipe
    random = np.random.default_rng(seed)
    features, targets, weights = examples
    chances = weights.astype(np.float64) / weights.sum(dtype=np.float64)
    batches = random.permutation(
        np.repeat(np.arange(len(targets)), random.multinomial(steps * _BATCH, chances))
    )
    sample = features[batches[:100_000]]
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    # A feature that never varied says nothing, and must not matter where it does vary.
    scale = np.where(spread > 1e-3, 1 / np.maximum(spread, 0.1), 0).astype(np.float32)

    base_rate = float(np.clip(chances @ targets, 1e-4, 1 - 1e-4))
    parameters = [
        random.normal(0, len(names) ** -0.5, (len(names), units)).astype(np.float32),
        np.zeros(units, np.float32),
        random.normal(0, 0.1, units).astype(np.float32),
        np.array([np.log(base_rate / (1 - base_rate))], np.float32),
    ]
    hidden, bias, output, output_bias = parameters
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in parameters]
    for step, rows in enumerate(batches.reshape(steps, _BATCH), 1):
        batch = (features[rows] - mean) * scale
        active = np.maximum(batch @ hidden + bias, 0)
        predicted = 0.5 + 0.5 * np.tanh((active @ output + output_bias) / 2)
        errors = (predicted - targets[rows]) / _BATCH
        if squared_error:
            # With a little of the cross-entropy's gradient, to keep it moving.
            errors *= (predicted + 0.1) * (1 - predicted)
        back = errors[:, None] * output * (active > 0)
        gradients = (batch.T @ back, back.sum(axis=0), errors @ active, errors.sum(keepdims=True))
        rate = _LEARNING_RATE * min(step / 50, 1 - step / steps)
        for parameter, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient * gradient - second)
            parameter -= rate * first / (np.sqrt(second) + 1e-8)
        hidden *= 1 - rate * weight_decay
        output *= 1 - rate * weight_decay

    hidden *= scale[:, None]
    return {
        "hidden": dict(zip(names, map(_rounded, hidden), strict=True)),
        "bias": _rounded(bias - mean @ hidden),
        "output": _rounded(output),
        "output_bias": _rounded(output_bias)[0],
    }


def _rounded(numbers: Floats) -> list[float]:
    return [float(f"{number:.{_SIGNIFICANT_DIGITS}g}") for number in numbers]
