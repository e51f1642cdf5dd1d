"""Places concepts on a map, so that those on one subject lie together."""

import numpy as np

from conceito.text.vectors import chunks

_NEIGHBOURS = 6
_STRANGERS = 12
_STEPS = 120
_REPULSION = 0.5


def lay_out(rows: np.ndarray) -> np.ndarray:
    """(rows, 2) places from 0 to 1 for unit rows.

    From the two principal axes, each row is drawn to its nearest neighbours and pushed off random others,
    with UMAP's forces. The work of a step grows only linearly with the rows.
    """
    count = len(rows)
    if count < 2:
        return np.full((count, 2), 0.5)
    random = np.random.default_rng(0)
    neighbours = _nearest(rows, min(_NEIGHBOURS, count - 1))
    place = 10 * _principal_plane(rows) + 0.1 * (random.random(count) + 1j * random.random(count))
    for rate in np.linspace(0.5, 0, _STEPS, endpoint=False):
        towards = place[neighbours] - place[:, None]
        away = place[:, None] - place[random.integers(count, size=(count, _STRANGERS))]
        pull = towards / (1 + np.abs(towards) ** 2)
        push = away / ((0.02 + np.abs(away) ** 2) * (1 + np.abs(away) ** 2))
        place += rate * (pull.sum(axis=1) + _REPULSION * push.sum(axis=1))
    plane = np.column_stack([place.real, place.imag])
    return (plane - plane.min(axis=0)) / np.ptp(plane, axis=0)


def _nearest(rows: np.ndarray, wanted: int) -> np.ndarray:
    nearest = np.empty((len(rows), wanted), int)
    for chunk in chunks(len(rows), len(rows)):
        similarity = rows[chunk] @ rows.T
        np.fill_diagonal(similarity[:, chunk], -np.inf)
        nearest[chunk] = np.argpartition(-similarity, wanted - 1, axis=1)[:, :wanted]
    return nearest


def _principal_plane(rows: np.ndarray) -> np.ndarray:
    """(rows,) complex: the first principal component, plus i times the second."""
    centred = rows - rows.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[2][:2]
    return centred @ axes.T @ np.array([1, 1j])[: len(axes)]
