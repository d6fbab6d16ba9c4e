"""What a user should know of a result: where it is a guess, and who is not in it."""

from collections.abc import Iterator

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body import skeleton

SMALL = 110  # pixels of height
CLOSE, CLOSE_FACE = 0.35, 1.0  # metres from the camera to the head, and if nothing else is seen
LASTING = 0.5  # seconds, under which a state is not worth a word
AGAIN = 30  # seconds before a stream is told the same again
MOST_SPANS = 5  # that one sentence names
LEGS = skeleton.indices("*_knee *_ankle")

HIDDEN = "was not seen {when}, so their motion there is filled in"
STATES = {
    "legs": "has their legs out of view {when}, so the legs and the floor are guesses there",
    "small": f"is under {SMALL} pixels tall {{when}}, so their pose is rough there",
    "close": "is too close to the camera {when}, so most of their body is a guess there",
}
NOBODY = "Nobody was found. A person must be over about 80 pixels tall, and show their face or most of their body."
CROWDED = "More people are in view than the {most} asked for, {when}. Raise `max_people` to get them."


def states(rows: Array, focal: float) -> dict[str, Array]:
    """Whether each of `STATES` holds in each row."""
    seen, head = rows["seen"] > 0.5, rows["root"] + rows["joints"][:, skeleton.HEAD]
    close = length(head) < np.where(seen[:, skeleton.LIMBS].any(1), CLOSE, CLOSE_FACE)
    height = focal * skeleton.STATURE / rows["root"][:, 2].clip(0.1)
    return {"legs": (seen[:, LEGS].sum(1) < 3) & seen.any(1) & ~close, "small": height < SMALL, "close": close}


def spans(times: Array, flags: Array, least: float = LASTING) -> list[tuple[float, float]]:
    """When the flags hold. Short breaks are closed, and then short spans dropped, unless the clip is no longer."""
    flagged = times[flags]
    runs = np.split(flagged, np.flatnonzero((np.diff(flagged) > LASTING) & (np.diff(np.flatnonzero(flags)) > 1)) + 1)
    least = min(least, (times[-1] - times[0]) / 2)
    return [(float(run[0]), float(run[-1])) for run in runs if len(run) and run[-1] - run[0] >= least]


def when(found: list[tuple[float, float]]) -> str:
    named = [f"from {first:.1f} to {last:.1f} s" if last > first else f"at {first:.1f} s" for first, last in found]
    more = len(named) - MOST_SPANS
    return ", ".join(named[:MOST_SPANS]) + (f" and {more} more times" if more > 0 else "")


class Findings:
    """One person's, over a clip."""

    def __init__(self) -> None:
        self._spans: dict[str, list[tuple[float, float]]] = {text: [] for text in (*STATES.values(), HIDDEN)}

    def add(self, times: Array, rows: Array, focal: float) -> None:
        for name, flags in states(rows, focal).items():
            self._spans[STATES[name]] += spans(times, flags)
        self._spans[HIDDEN] += spans(times, rows["seen"].max(1) == 0, least=0.1)

    def sentences(self, id: int) -> list[str]:
        return [f"Person {id} {text.format(when=when(sorted(found)))}." for text, found in self._spans.items() if found]


class Announcer:
    """Tells a stream of each state once it has lasted."""

    def __init__(self) -> None:
        self._since: dict[str, float] = {}
        self._told: dict[str, float] = {}

    def news(self, time: float, rows: Array, focal: float, crowded: int) -> list[str]:
        """`crowded` is the number of people asked for if there are more, and otherwise 0."""
        self._since = {text: self._since.get(text, time) for text in self._holding(rows, focal, crowded)}
        self._told = {text: told for text, told in self._told.items() if text in self._since or time - told < AGAIN}
        due = [text for text, since in self._since.items() if time - since >= LASTING and text not in self._told]
        self._told |= dict.fromkeys(due, time)
        return [text.format(when=f"since {self._since[text]:.1f} s") for text in due]

    def _holding(self, rows: Array, focal: float, crowded: int) -> Iterator[str]:
        if crowded:
            yield CROWDED.format(most=crowded, when="{when}")
        for name, flags in states(rows, focal).items():
            yield from (f"Person {id} {STATES[name]}." for id in rows["id"][flags].tolist())
