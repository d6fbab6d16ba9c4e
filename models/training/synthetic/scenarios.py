"""What is filmed, and how: the mixture that lifters learn from, and the single kinds that they are scored on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kinelift.models.training.synthetic.bank import SHARES


@dataclass(frozen=True)
class Scenario:
    """Each number is a share of the windows."""

    motion: Mapping[str, float] = field(default_factory=lambda: SHARES)
    varied: float = 1.0  # at another speed, with borrowed arms and turned limbs
    slow: float = 0.16  # slowed down to a tenth, or held still
    short: float = 0.1  # with fewer samples than the window has places
    child: float = 0.07
    near: float = 0.15  # from so near that the picture cuts the body off, as a laptop's does
    hard: float = 0.3  # with blur, things in front, and limbs that the detector gets wrong
    foreign: float = 0.2  # from a detector that is not BlazePose
    live: float = 0.0  # in which each sample knows only the past


TRAINING = Scenario()
PLAIN = Scenario({"recorded": 1}, varied=0, slow=0, short=0, child=0, near=0, hard=0, foreign=0)
VALIDATION = {
    "recorded": PLAIN,
    **{kind: replace(PLAIN, motion={kind: 1}) for kind in list(SHARES)[1:]},
    "desk": replace(PLAIN, motion={"seated": 1, "recorded": 1}, near=1),
    **{name: replace(PLAIN, **{name: 1}) for name in ("slow", "child", "foreign")},  # type: ignore[arg-type]
    "hard": replace(PLAIN, motion={"fast": 1, "recorded": 1}, hard=1),
}
