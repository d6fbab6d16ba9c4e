"""Least squares over a path in 3D, with terms that each tie a few neighbouring frames."""

import numpy as np

from kinelift.arrays import Array

REACH = 3  # frames that one term may tie


class PathFit:
    def __init__(self, times: Array) -> None:
        self._seconds = np.diff(times).clip(1e-3)
        self._shares = np.gradient(times).clip(1e-3) if len(times) > 1 else np.ones(1)
        self._blocks, self._wanted = np.zeros((len(times), REACH, 3, 3)), np.zeros((len(times), 3))

    def place(self, wanted: Array, weight: Array) -> None:
        """Each weight is (frames, 3, 3): one over the variance, for a second's worth of frames."""
        self._add(np.ones((len(wanted), 1)), wanted, weight * self._shares[:, None, None])

    def step(self, wanted: Array, weight: Array) -> None:
        """From each frame to the next. The weight is of the velocity."""
        self._add(np.tile([-1, 1], (len(wanted), 1)), wanted, weight / self._seconds[:, None, None])

    def acceleration(self, wanted: Array, weight: Array, offset: Array) -> None:
        """In all frames but the first and the last, of the point at an `offset` from the path."""
        factors = self.second_difference
        own = (np.stack([offset[:-2], offset[1:-1], offset[2:]], 1) * factors[..., None]).sum(1)
        self._add(factors, wanted - own, weight * self._shares[1:-1, None, None])

    @property
    def second_difference(self) -> Array:
        before, after = 1 / self._seconds[:-1], 1 / self._seconds[1:]
        return np.asarray(np.stack([before, -before - after, after], 1) / self._shares[1:-1, None])

    def solve(self) -> Array:
        from scipy.linalg import solveh_banded

        bands = np.zeros((3 * REACH, len(self._blocks), 3))
        for ahead, row, column in np.ndindex(REACH, 3, 3):
            if 3 * ahead + row >= column:
                bands[3 * ahead + row - column, :, column] = self._blocks[:, ahead, row, column]
        return np.asarray(solveh_banded(bands.reshape(3 * REACH, -1), self._wanted.ravel(), lower=True)).reshape(-1, 3)

    def _add(self, factors: Array, wanted: Array, weight: Array) -> None:
        (count, reach), pull = factors.shape, (weight @ wanted[..., None])[..., 0]
        for first in range(reach):
            self._wanted[first : first + count] += factors[:, first, None] * pull
            for second in range(first, reach):
                product = factors[:, first] * factors[:, second]
                self._blocks[first : first + count, second - first] += product[:, None, None] * weight


def evenly(weights: Array, axes: tuple[float, float, float] = (1, 1, 1)) -> Array:
    """(frames, 3, 3) weights from one number for each frame."""
    return np.asarray(weights[:, None, None] * np.diag(axes))
