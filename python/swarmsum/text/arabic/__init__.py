"""Arabic spelling and roots."""

from .stemmer import arabic_root

__all__ = ["arabic_root"]
