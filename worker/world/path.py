"""One person's path through a clip: the least squares fit to the picture, their planted feet, the ground and g.

Each constant is an error that is expected, in metres and seconds.
"""

import numpy as np

from kinelift.arrays import Array, length, runs
from kinelift.worker.world.contact import FEET, Stance
from kinelift.worker.world.least_squares import PathFit, evenly
from kinelift.worker.world.levels import Tread

ACROSS, ACROSS_PER_METRE = 0.01, 0.004  # the pelvis's place in the picture
ALONG, ALONG_PER_METRE = 0.1, 0.05  # its distance
TILT = 0.02  # radians, of gravity
PLANTED, ON_THE_GROUND = 0.08, 0.005  # a planted point's speed, and a supporting one's height
SWINGING = 0.8  # a planted point's speed by the picture, from which it is doubted
JOLT, FALLING = 30, 0.5  # acceleration at any time, and in flight
GRAVITY = np.array([0, -9.81, 0])
FLIGHT_SECONDS = (0.1, 1.5)
TAKE_OFF = 0.07  # at each end of one, in which the toes may still push
LIKE_FALLING = (0.45, 1.7)  # of g: outside it, somebody hangs, vaults or is in slow motion
SINKING = 0.005  # metres that a point may be under the floor


def rough(stance: Stance, camera: Array) -> Array:
    """The (frames, 3) pelvis without regard to the ground. `camera` is its (frames, 3) path."""
    return _fit(stance, stance.root + camera, camera).solve()


def grounded(stance: Stance, camera: Array, rough: Array, treads: list[Tread]) -> Array:
    """The same with each tread on its level, above a floor at 0."""
    levels, bearing = np.zeros_like(stance.support), np.zeros_like(stance.support)
    for tread in treads:
        levels[tread.frames, tread.point], bearing[tread.frames, tread.point] = tread.level, 1
    bearing *= stance.support**2
    lowest, sure = stance.points[..., 1].min(1), bearing.max(1)
    heights = ((levels - stance.points[..., 1]) * bearing).sum(1) / (bearing.sum(1) + 1e-9)
    heights = np.maximum(heights, ((levels - stance.points[..., 1] - SINKING) - 9 * (bearing == 0)).max(1))
    seen = stance.root + camera
    if (known := sure > 0).any():
        off = np.interp(stance.times, stance.times[known], _steady((heights - rough[:, 1])[known]))
        seen = seen + off[:, None] * cheapest_lift(stance.root)
    fit = _fit(stance, seen, camera)
    fit.place(heights[:, None] * [0, 1, 0], evenly(sure / ON_THE_GROUND**2, (0, 1, 0)))
    path = fit.solve()
    path[:, 1] = np.maximum(path[:, 1], -lowest - SINKING)
    return path


def cheapest_lift(root: Array) -> Array:
    """The likeliest (frames, 3) error in the picture that puts somebody a metre too low: tilt, or distance."""
    distance = length(root)[:, None]
    ray = root / distance
    move = (ALONG + ALONG_PER_METRE * distance) ** 2 * ray[:, 1:2] * ray + (TILT * distance + ACROSS) ** 2 * np.eye(3)[
        1
    ]
    return np.asarray(move / move[:, 1:2])


def _steady(values: Array) -> Array:
    from scipy.ndimage import gaussian_filter1d

    return np.asarray(gaussian_filter1d(values, 2, mode="nearest"))


def _fit(stance: Stance, seen: Array, camera: Array) -> PathFit:
    times, distance = stance.times, length(stance.root)[:, None, None]
    along = stance.root[:, :, None] * stance.root[:, None] / distance**2
    fit = PathFit(times)
    across = (np.eye(3) - along) / (ACROSS + ACROSS_PER_METRE * distance) ** 2
    fit.place(seen, across + along / (ALONG + ALONG_PER_METRE * distance) ** 2)
    if len(times) > 2:
        steps, sure = stance.steps(stance.planted(np.gradient(camera, times, axis=0)))
        speed = length(steps - np.diff(seen, axis=0)) / np.diff(times).clip(1e-3)
        fit.step(steps, evenly(sure / PLANTED**2 / (1 + (speed / SWINGING) ** 4)))
        aloft = _in_flight(stance, seen[:, 1] + stance.mass[:, 1])[1:-1]
        fit.acceleration(GRAVITY * aloft[:, None], evenly(np.where(aloft, FALLING, JOLT) ** -2.0), stance.mass)
    return fit


def _in_flight(stance: Stance, heights: Array) -> Array:
    """The frames in which nothing bears their weight, and their centre of mass is seen to fall freely."""
    aloft = np.zeros(len(heights), bool)
    for run in runs((stance.support.max(1) < 0.5) & (stance.seen[:, FEET].max(1) > 0.5)):
        if len(run) > 3 and FLIGHT_SECONDS[0] < stance.times[run[-1]] - stance.times[run[0]] < FLIGHT_SECONDS[1]:
            bend = np.polyfit(stance.times[run] - stance.times[run[0]], heights[run], 2)[0]
            inside = np.minimum(stance.times[run] - stance.times[run[0]], stance.times[run[-1]] - stance.times[run])
            aloft[run[inside > TAKE_OFF]] = LIKE_FALLING[0] < 2 * bend / GRAVITY[1] < LIKE_FALLING[1]
    return aloft
