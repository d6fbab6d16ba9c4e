"""PyAV's frames as `Picture`s: upright, in square pixels, with the right colours, and without copying a plane."""

from functools import cache
from typing import cast

import av
import numpy as np
from av.video.reformatter import ColorRange

from kinelift.arrays import Array
from kinelift.models.picture import MIRROR, Picture

PLANAR = {f"yuv{full}{sampling}p" for full in ("", "j") for sampling in (420, 422, 444, 440, 411)}
LUMA = {1: (0.2126, 0.0722), 9: (0.2627, 0.0593), 10: (0.2627, 0.0593)}  # red's and blue's share, by H.273 matrix
BT601 = (0.299, 0.114)
PQ, HLG = 16, 18  # H.273 transfer characteristics


def to_picture(frame: av.VideoFrame, size: tuple[int, int], mirrored: bool) -> Picture:
    """`size` is the frame's width and height as shown, before any turn. A `mirrored` picture is flipped back."""
    turn = np.eye(2)
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is not None:  # rotation flags and EXIF orientation alike
        stored = np.frombuffer(cast(bytes, matrix), np.int32).reshape(3, 3)[:2, :2].astype(float)
        turn = np.eye(2)[::-1] if abs(stored[0, 1]) > abs(stored[0, 0]) else np.eye(2)
        turn = turn * np.where(stored < 0, -1, 1)
    width, height = np.abs(turn).T @ size
    to_planes = np.eye(3)
    to_planes[:2, :2], to_planes[:2, 2] = turn, 0.5 - turn.sum(1) / 2
    geometry = int(width), int(height), to_planes @ MIRROR if mirrored else to_planes
    tones = _tones(frame.color_trc) if frame.color_trc in (PQ, HLG) else None

    if frame.format.is_rgb or frame.format.has_palette or len(frame.format.components) < 3:
        return Picture((frame.to_ndarray(format="rgb24"),), *geometry, None, tones)
    full = frame.color_range == ColorRange.JPEG or frame.format.name.startswith("yuvj")
    to_rgb = _to_rgb(LUMA.get(frame.colorspace, BT601), full)
    if frame.format.name not in PLANAR:
        frame = frame.reformat(format="yuv420p", src_color_range=frame.color_range, dst_color_range=frame.color_range)
    planes = (
        np.frombuffer(cast(bytes, p), np.uint8).reshape(p.height, p.line_size)[:, : p.width] for p in frame.planes
    )
    return Picture(tuple(planes), *geometry, to_rgb, tones)


@cache
def _to_rgb(shares: tuple[float, float], full: bool) -> Array:
    red, blue = shares
    green = 1 - red - blue
    u, v = 2 * (1 - blue), 2 * (1 - red)
    matrix = np.array([[1, 0, v], [1, -u * blue / green, -v * red / green], [1, u, 0]])
    if not full:
        matrix *= [255 / 219, 255 / 224, 255 / 224]
    return np.column_stack([matrix, -matrix @ [0 if full else 16, 128, 128]])


@cache
def _tones(transfer: int) -> Array:
    """BT.2100's curves to light, with reference white at 1; then a soft shoulder and an ordinary gamma."""
    signal = np.linspace(0, 1, 256)
    if transfer == PQ:
        root = signal ** (1 / 78.84375)
        light = ((root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125) * 10000 / 203
    else:
        scene = np.where(signal < 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        light = scene**1.2 * 1000 / 203
    return np.asarray(255 * (light / (1 + light**3) ** (1 / 3)) ** (1 / 2.4) + 0.5, np.uint8)
