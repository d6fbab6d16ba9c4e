"""`Picture.crop` for a whole batch on a torch device, from pictures of any sizes and formats."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from kinelift.arrays import Array
from kinelift.models.picture import Crop, CropShape

LARGEST = 768  # samples across a patch; larger ones are thinned, which a 256-pixel crop cannot tell
BYTES_PER_CROP = 3 * (LARGEST + 2) ** 2
# A crop's recipe. For each channel: the map into its patch (6), the patch's width and height, where its bytes
# start (as two digits in base 4096, to stay exact), and the step between them. Then the colour matrix and tones.
RECIPE = 3 * 11 + 12 + 256
_RGB, _LEVELS = np.eye(3, 4), np.arange(256)


def pack(crops: Sequence[Crop], shape: CropShape, pixels: Array, recipes: Array) -> int:
    """Copy the part of each plane that its crop needs into `pixels`, and fill `recipes`. Returns the bytes used."""
    used = 0
    for (picture, region), recipe in zip(crops, recipes, strict=False):
        (a, b, c), (d, e, f) = picture.shares(region.matrix(shape))[:2].tolist()
        channels: list[float] = []
        for plane in picture.planes:
            columns, across = _span(a, b, c, shape, plane.shape[1])
            rows, down = _span(d, e, f, shape, plane.shape[0])
            patch = plane[rows, columns]
            pixels[used : used + patch.size].reshape(patch.shape)[:] = patch
            depth = 3 if plane.ndim == 3 else 1
            for start in range(used, used + depth):
                channels += [*across, *down, patch.shape[1], patch.shape[0], *divmod(start, 4096), depth]
            used += patch.size
        recipe[:33] = channels
        recipe[33:45] = (_RGB if picture.to_rgb is None else picture.to_rgb).ravel()
        recipe[45:] = _LEVELS if picture.tones is None else picture.tones
    return used


def _span(a: float, b: float, c: float, shape: CropShape, samples: int) -> tuple[slice, list[float]]:
    """Along one axis of a plane: the samples that the crop touches, and the map from its pixels to those."""
    a, b, c = a * samples, b * samples, (c + (a + b) / 2) * samples - 0.5
    across, down = a * shape.width, b * shape.height
    low, high = c + min(across, 0) + min(down, 0), c + max(across, 0) + max(down, 0)
    first = min(max(int(low), 0), samples - 1)
    end = min(max(int(high) + 2, first + 1), samples)
    step = -(-(end - first) // LARGEST)
    return slice(first, end, step), [a / step, b / step, (c - first) / step]


def sample(pixels: Tensor, recipes: Tensor, shape: CropShape) -> Tensor:
    """(batch, height, width, 3) RGB levels, by bilinear sampling of what `pack` wrote."""
    a, b, c, d, e, f, width, height, high, low, depth = recipes[:, :33].reshape(-1, 1, 1, 3, 11).unbind(-1)
    columns = torch.arange(shape.width, device=pixels.device, dtype=torch.float32)[:, None]
    rows = torch.arange(shape.height, device=pixels.device, dtype=torch.float32)[:, None, None]
    x, y = a * columns + b * rows + c, d * columns + e * rows + f
    inside = ((x > -0.5) & (x < width - 0.5) & (y > -0.5) & (y < height - 0.5))[..., :1]
    x, y = torch.minimum(x.clamp(min=0), width - 1), torch.minimum(y.clamp(min=0), height - 1)
    corner = high.int() * 4096 + low.int() + (y.int() * width.int() + x.int()) * depth.int()
    right, below = (x < width - 1) * depth.int(), (y < height - 1) * (width * depth).int()
    top, bottom = (
        torch.lerp(pixels[at].float(), pixels[at + right].float(), x.frac()) for at in (corner, corner + below)
    )
    levels, colours = torch.lerp(top, bottom, y.frac()), recipes[:, 33:45].reshape(-1, 1, 1, 3, 4)
    rgb = colours[..., 3] + sum(colours[..., i] * levels[..., i : i + 1] for i in range(3))
    rgb = recipes[:, 45:].gather(1, rgb.round().clamp(0, 255).long().flatten(1)).view_as(rgb)
    return rgb * inside if shape.black else rgb
