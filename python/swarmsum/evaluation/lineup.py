"""From `evaluate`'s `methods` to named entrants."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from ..api import Summarizer
from ..errors import InputError
from ..methods import Coverage, Method
from ..settings import DEFAULTS, UNITS
from ..settings.methods import METHODS
from ..settings.parameters import one_of
from .baselines import RANKINGS
from .entrants import Baseline, BuiltIn, Entrant, Function, Oracle

OneMethod: TypeAlias = str | Method | Summarizer | Callable[..., object] | Mapping[str, Any]

_ORACLE = "oracle"
_FOR_COVERAGE_ALONE = ("query", "model", "effort", "scorer", "min_relevance")


def named_methods(methods: Any) -> list[tuple[str, Any]]:
    if isinstance(methods, Mapping):
        return [(str(name), method) for name, method in methods.items()]
    if isinstance(methods, str) or not isinstance(methods, Iterable):
        methods = [] if methods is None else [methods]
    return [(_name(method), method) for method in methods]


def _name(method: Any) -> str:
    if isinstance(method, Summarizer):
        shown = {
            name: value for name, value in _given_to(method).items() if isinstance(value, str | int | float)
        }
        return ", ".join([method.settings.method.signature, *(f"{name}={shown[name]}" for name in shown)])
    if isinstance(method, partial):
        return _name(method.func)
    if isinstance(method, Method):
        return method.signature
    return str(getattr(method, "__name__", type(method).__name__) if callable(method) else method)


def method_entrants(methods: Sequence[Any], shared: Mapping[str, Any], measure: str) -> Iterator[Entrant]:
    """Each of the methods, under the settings that they share."""
    if "method" in shared:
        raise InputError("evaluate compares several methods: name them with methods=, not method=")
    plain = _built_in(shared, {"min_relevance": None})
    owns = list(map(_own_settings, methods))
    # Beside one that can use these, a method that cannot is run without them.
    usable = any(own is None or _is_coverage(own) for own in owns)
    general = {name: value for name, value in shared.items() if name not in _FOR_COVERAGE_ALONE or not usable}
    for method, own in zip(methods, owns, strict=True):
        if own is not None:
            yield _built_in(shared if _is_coverage(own) else general, own)
        elif callable(method):
            yield Function(plain, method)
        else:
            yield Oracle(plain, measure) if method == _ORACLE else Baseline(plain, method)


def _own_settings(method: Any) -> Mapping[str, Any] | None:
    """None for what is not one of swarmsum's methods."""
    if isinstance(method, Summarizer):
        return _given_to(method)
    if callable(method) or method in (_ORACLE, *RANKINGS):
        return None
    if isinstance(method, str):
        name, plus, solver = method.partition("+")
        one_of("method", name, (*METHODS, *RANKINGS, _ORACLE))
        return {"method": name, "solver": solver} if plus else {"method": name}
    return method if isinstance(method, Mapping) else {"method": method}


def _given_to(summarizer: Summarizer) -> dict[str, Any]:
    defaults = vars(DEFAULTS)
    return {name: value for name, value in vars(summarizer.settings).items() if value != defaults[name]}


def _is_coverage(own: Mapping[str, Any]) -> bool:
    return isinstance(Summarizer(method=own.get("method")).settings.method, Coverage)


def _built_in(shared: Mapping[str, Any], own: Mapping[str, Any]) -> BuiltIn:
    if "seed" in own:
        raise InputError("a method cannot have its own seed: give it to evaluate, for every method")
    replaced = (*UNITS, "count_tokens") if _has_budget(own) else ()
    settings: dict[str, Any] = {name: value for name, value in shared.items() if name not in replaced}
    settings.update(own)
    return BuiltIn(Summarizer(**settings), _has_budget(settings))


def _has_budget(settings: Mapping[str, Any]) -> bool:
    return any(settings.get(unit) is not None for unit in UNITS)
