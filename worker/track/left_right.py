"""Mending the frames in which a detector took left for right."""

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body.keypoints import EARS, MIRROR, Keypoints
from kinelift.body.skeleton import indices

TORSO = indices("*_shoulder *_hip")
LEGS, ARMS = indices("*_knee *_ankle *_heel *_toe"), indices("*_elbow *_wrist")
# The whole body first, then the parts that also change sides alone: the points that swap, those that tell, and the
# body sizes a second at which those can really cross.
GROUPS = [(TORSO + ARMS + LEGS + EARS, TORSO, 0.25), (LEGS, LEGS, 1.0), (ARMS, ARMS, 1.0)]
# Costs in body sizes
DOUBT = 0.05  # of calling the detector wrong for a second
NOISE = 0.012  # of changing sides at all
LONGEST_CROSSING, LONGEST_DOUBT = 0.3, 0.5  # seconds of one step that count for each
COLLAPSED, SUDDEN = 0.4, 0.75  # of the torso's width around a sample: in it, and right beside it
COLLAPSE_SECONDS = 0.14
CONTESTED = 0.15  # of the samples


def repair(times: Array, opinions: Keypoints, size: float, detected: Array | None = None) -> Keypoints:
    """(samples, detectors) keypoints with each group on the side that moves least, over the whole sequence.

    A sample that is not flagged as `detected` was carried on from the one before, and shares its fate.
    """
    detected = np.ones(len(times), bool) if detected is None else detected
    by_detector = opinions.values.swapaxes(0, 1)
    return Keypoints(np.stack([_repair(times, Keypoints(own), size, detected).values for own in by_detector], 1))


def is_contested(given: Keypoints, mended: Keypoints) -> bool:
    """Whether the detector had the whole body both ways so often that the mended way may be the wrong one."""
    swapped = (given.xy[:, 0, TORSO] != mended.xy[:, 0, TORSO]).any(-1) & mended.seen[:, 0, TORSO]
    return bool(swapped.any(1).mean() > CONTESTED)


def turned_round(keypoints: Keypoints) -> Keypoints:
    """As if the body were seen from its other side."""
    turned = keypoints.swapped()
    turned.depth[:] *= -1
    return turned


def _repair(times: Array, keypoints: Keypoints, size: float, detected: Array) -> Keypoints:
    collapsed = np.zeros(len(times), bool)
    collapsed[detected] = _collapsed(times[detected], keypoints[detected])
    keypoints, judges = keypoints.only(~collapsed[:, None]), np.flatnonzero(detected & ~collapsed)
    steps = np.diff(times[judges])
    # Limbs that really cross look like a swap to the last detection, and flow that slips makes one out of nothing.
    before = np.where(detected[judges[1:] - 1], judges[:-1], judges[1:] - 1)
    for group, judged, crossing in GROUPS:
        across = _across(keypoints, judged)
        by_detection, by_flow = (_gain(*across, earlier, judges[1:]) / size for earlier in (judges[:-1], before))
        changes = NOISE + crossing * steps.clip(max=LONGEST_CROSSING) - np.minimum(by_detection, by_flow)
        verdicts = _cheapest_states(changes, DOUBT * steps.clip(max=LONGEST_DOUBT))
        swapped = np.append(False, verdicts)[np.searchsorted(judges, np.arange(len(times)), "right")]
        if swapped.any():
            rows = np.flatnonzero(swapped)[:, None]
            keypoints.values[rows, group] = keypoints.values[rows, [MIRROR[point] for point in group]]
            if judged is TORSO:
                keypoints.depth[swapped] *= -1  # the detector saw the body from its other side
    return keypoints


def _across(keypoints: Keypoints, points: list[int]) -> tuple[Array, Array]:
    """From each right point to the left one, and whether both are seen. `points` alternates left and right."""
    left, right, xy, seen = points[::2], points[1::2], keypoints.xy, keypoints.seen
    return xy[:, left] - xy[:, right], seen[:, left] & seen[:, right]


def _collapsed(times: Array, keypoints: Keypoints) -> Array:
    """Samples in which a wavering detector put both sides in the middle, faster than anybody turns."""
    across, seen = _across(keypoints, TORSO)
    widths, collapsed = (length(across) * seen).sum(1), np.zeros(len(times), bool)
    own, before, after = widths[2:-2], widths[1:-3], widths[3:-1]
    around = np.minimum(np.maximum(widths[:-4], before), np.maximum(after, widths[4:]))
    sudden = (np.maximum(before, after) > SUDDEN * around) & (times[3:-1] - times[1:-3] < COLLAPSE_SECONDS)
    collapsed[2:-2] = (own > 0) & (own < COLLAPSED * around) & sudden
    return collapsed


def _gain(across: Array, seen: Array, earlier: Array, later: Array) -> Array:
    """Pixels by which each point moves less from the earlier sample to the later, if the sides are exchanged."""
    both = seen[earlier] & seen[later]
    gains = (length(across[later] - across[earlier]) - length(across[later] + across[earlier])) * both
    return np.asarray(gains.sum(1) / both.sum(1).clip(1) / 2)


def _cheapest_states(changes: Array, doubts: Array) -> Array:
    """Whether each sample is swapped, by Viterbi's rule, from each step's cost of changing sides and of doubt."""
    swapped = np.zeros(len(changes) + 1, bool)
    if not (changes < 0).any():
        return swapped
    plain, crossed, choices = 0.0, NOISE, []
    for change, doubt in zip(changes.tolist(), doubts.tolist(), strict=True):
        choices.append((crossed + change < plain, plain + change >= crossed))
        plain, crossed = min(plain, crossed + change), min(crossed, plain + change) + doubt
    swapped[-1] = state = crossed < plain
    for index in range(len(choices) - 1, -1, -1):
        swapped[index] = state = choices[index][state]
    return swapped
