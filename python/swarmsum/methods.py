"""The methods' settings. Pass one as `method=`."""

from .settings.methods import METHODS, Centroid, Coverage, Heronian, HeronianMean, Lead, MdsAcs, Method

__all__ = ["METHODS", "Centroid", "Coverage", "Heronian", "HeronianMean", "Lead", "MdsAcs", "Method"]
