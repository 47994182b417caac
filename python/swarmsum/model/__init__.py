"""The fitted models, their files, and fitting."""

from .file import Model, shipped_model

__all__ = ["Model", "shipped_model"]
