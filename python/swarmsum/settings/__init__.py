"""Everything that a caller can set."""

from .checked import DEFAULTS, UNITS, Settings
from .options import SETTINGS, Options

__all__ = ["DEFAULTS", "SETTINGS", "UNITS", "Options", "Settings"]
