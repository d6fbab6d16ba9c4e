"""G-SFormer's section 3.3: what fills a window where the clip has no frames."""

from typing import Literal, get_args

from kinelift.arrays import AnyArray, namespace

Padding = Literal["edge", "expanding", "rolling"]
PADDINGS: tuple[Padding, ...] = get_args(Padding)
THRESHOLD = 30  # R: up to this many missing frames, the edge is repeated whatever the padding


def fill(
    window: AnyArray, frames: AnyArray, target: AnyArray, padding: Padding, threshold: int = THRESHOLD
) -> AnyArray:
    """The frame to show at each (..., time) position of `window`, which may reach beyond the clip's `frames`.

    `frames` and `target`, the frame of interest, are numbers or have the shape (..., 1).
    """
    xp, last = namespace(window), frames - 1
    before = _before(window, -window[..., :1], target, padding, threshold)
    after = last - _before(last - window, window[..., -1:] - last, last - target, padding, threshold)
    return xp.where(window <= target, before, after)


def _before(window: AnyArray, missing: AnyArray, target: AnyArray, padding: Padding, threshold: int) -> AnyArray:
    xp = namespace(window)
    if padding != "edge":
        reused = xp.where(missing < target, missing, target) * (missing > threshold)
        if padding == "rolling":
            window = xp.where(window < 0, window + reused, window)
        else:
            window = xp.where(window < reused, (window + reused) // 2, window)
    return window.clip(0)
