"""Checking the values of settings, so that the core never sees a bad one."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from numbers import Integral, Real
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

from ..errors import InputError

T = TypeVar("T")


def whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value` as an int. NumPy's integers count, and booleans do not."""
    if type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool)):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number {span}, not {value!r}")


def real(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and not (value < least or not value <= most):
        return float(value)
    raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}")


def one_of(name: str, value: object, choices: tuple[str, ...]) -> str:
    plain = value.strip().lower().replace("_", "-") if isinstance(value, str) else None
    if plain is None or plain not in choices:
        raise InputError(f"unknown {name} {value!r}: choose {', '.join(choices[:-1])} or {choices[-1]}")
    return plain


def within(default: T, least: float, most: float) -> T:
    """A field for a number, or a pair of numbers, in a range. Whole bounds ask for a whole number."""
    return field(default=default, metadata={"range": (least, most)})


@dataclass_transform(frozen_default=True, kw_only_default=True)
def parameters(kind: type[T]) -> type[T]:
    """A dataclass that inherits its comparisons, since generating them for each slows the command's start."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(kind)


@parameters
class Parameters:
    """The settings of a method or a solver."""

    name: ClassVar[str]

    def __post_init__(self) -> None:
        for each in fields(self):
            name, value = f"{type(self).__name__}'s {each.name}", getattr(self, each.name)
            if isinstance(each.default, bool) and not isinstance(value, bool):
                raise InputError(f"{name} must be True or False, not {value!r}")
            if "range" in each.metadata and not (value is None and each.default is None):
                object.__setattr__(
                    self, each.name, _checked(name, value, each.default, *each.metadata["range"])
                )

    @cached_property
    def _values(self) -> tuple[tuple[str, object], ...]:
        return tuple([(each.name, getattr(self, each.name)) for each in fields(self)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parameters) and (type(self), self._values) == (
            type(other),
            other._values,
        )

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._values)})"

    @cached_property
    def signature(self) -> str:
        """The name, and the values that are not the defaults."""
        values = ((each.name, getattr(self, each.name), each.default) for each in fields(self))
        changed = ",".join(f"{name}={value}" for name, value, default in values if value != default)
        return f"{self.name}({changed.replace(' ', '')})" if changed else self.name


def _checked(name: str, value: Any, default: object, least: float, most: float) -> object:
    if not isinstance(default, tuple):
        return (
            whole(name, value, least, cast("int", most))
            if type(least) is int
            else real(name, value, least, most)
        )
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(f"{name} must be a pair: its value at the first iteration and at the last")
    return tuple(real(name, end, least, most) for end in value)
