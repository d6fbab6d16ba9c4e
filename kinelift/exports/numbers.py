"""Tables of numbers as text, ten times as fast as `numpy.savetxt`."""

import numpy as np
import orjson

from kinelift.arrays import Array


def lines(*blocks: Array, separator: bytes, missing: bytes = b"") -> bytes:
    """(rows, columns) blocks side by side, a row to a line. Each keeps its type, and NaN becomes `missing`."""
    texts = (orjson.dumps(np.ascontiguousarray(block), option=orjson.OPT_SERIALIZE_NUMPY)[2:-2] for block in blocks)
    rows = zip(*(text.replace(b"null", missing).split(b"],[") for text in texts), strict=True)
    return b"\n".join(map(b",".join, rows)).replace(b",", separator) + b"\n"
