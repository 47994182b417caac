"""Sentences, words and languages."""

from .arabic import arabic_root
from .splitting import sentences

__all__ = ["arabic_root", "sentences"]
