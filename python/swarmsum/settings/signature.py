"""The one line that says how to get a summary again."""

from .. import _core
from ..model import shipped_model
from .checked import Settings
from .methods import Coverage
from .options import SETTINGS

_SIGNED = [(name, setting.default, setting.signed) for name, setting in SETTINGS.items() if setting.signed]


def signature(settings: Settings, language: str, stemmer: str, shortlists: str = "") -> str:
    (unit, amount, _), values = settings.budget, vars(settings)
    parts = [
        f"swarmsum:{_core.VERSION}|method:{settings.method.signature}|solver:{settings.chosen_solver().signature}",
        f"|{unit}:{amount}" if unit else "",
        f"|language:{language}|stemmer:{stemmer}|order:{settings.order}|seed:{settings.seed}",
        f"|model:{(settings.model or shipped_model()).checksum}"
        if isinstance(settings.method, Coverage)
        else "",
        shortlists,
    ]
    parts += [
        f"|{name.replace('_', '-')}:{signed(values[name])}"
        for name, default, signed in _SIGNED
        if values[name] is not default
    ]
    return "".join(parts)
