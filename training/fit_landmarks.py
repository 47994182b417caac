"""Fitting which sentence of a conversation states its problem, its decision or its outcome."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, vstack

from readings import Reading
from swarmsum import _core
from swarmsum.model.fitting.training import Floats

_, SLOTS, _, _ = _core.TABLES
KINDS = ("problem", "decision", "outcome")
WEIGHT_DECAY = 1.0


def fit_landmarks(readings: Sequence[Reading]) -> Floats:
    """A row of weights for each slot."""
    features, targets = [], []
    for reading in readings:
        for knows_words in False, True:
            rows, slots, values = reading.source.landmarks(knows_words)
            said, rows = np.unique(rows, return_inverse=True)
            # A last row without features stands for there being none.
            features.append(csr_matrix((values, (rows, slots)), (len(said) + 1, SLOTS)))
            marks = np.array([[reading.states(each, kind) for kind in KINDS] for each in said])
            marks = np.vstack([marks, ~marks.any(axis=0)])
            targets.append(marks / marks.sum(axis=0))
    matrix, wanted, counts = vstack(features, "csr"), np.concatenate(targets), list(map(len, targets))
    starts = np.cumsum(counts) - counts

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(SLOTS, len(KINDS))
        scores = matrix @ weights
        scores -= np.repeat(np.logaddexp.reduceat(scores, starts), counts, axis=0)
        gradient = matrix.T @ (np.exp(scores) - wanted) + WEIGHT_DECAY * weights
        return WEIGHT_DECAY * (flat @ flat) / 2 - (wanted * scores).sum(), gradient.ravel()

    found = minimize(loss, np.zeros(SLOTS * len(KINDS)), jac=True, method="L-BFGS-B", options={"maxiter": 80})
    return found.x.reshape(SLOTS, len(KINDS))
