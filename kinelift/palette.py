"""Each person's colour, in the `mp4` and the `glb`. The page has the same list in its style sheet."""

_COLOURS = ("35d0ba", "ffa53d", "7aa5ff", "ff7096", "b6e04b", "c792ff", "ffe066", "5fd4ff", "ff8a65", "c9d1d9")


def colour(id: int) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(_COLOURS[(id - 1) % len(_COLOURS)])
    return red, green, blue
