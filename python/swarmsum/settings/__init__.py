"""Everything that a caller can set."""

from .checked import DEFAULTS, UNITS, Options, Settings

__all__ = ["DEFAULTS", "UNITS", "Options", "Settings"]
