"""RTMPose (Jiang et al., 2023): its network, and the arithmetic on its outputs."""

from pathlib import Path
from typing import TYPE_CHECKING

from kinelift.arrays import AnyArray, counting, namespace
from kinelift.body.layouts import LAYOUTS
from kinelift.errors import BadInputError
from kinelift.models.picture import CropShape
from kinelift.models.runtimes import Network

if TYPE_CHECKING:
    from torch import nn

BINS_PER_PIXEL = 2
PEAK_BINS = 6  # on each side of the best bin, that its position is averaged over
LAYOUT_BY_POINTS = {17: LAYOUTS["coco-17"], 26: LAYOUTS["halpe-26"]}


def network(path: Path) -> Network:
    """Any of the makers' body networks, as they export them to ONNX."""
    import onnx
    from google.protobuf.message import DecodeError

    def build() -> "nn.Module":
        from kinelift.models.detectors.rtmpose_module import RTMPoseModule

        return RTMPoseModule(path)

    try:
        graph = onnx.load(path, load_external_data=False).graph
        _, _, height, width = (size.dim_value for size in graph.input[0].type.tensor_type.shape.dim)
        bins = [output.type.tensor_type.shape.dim[-1].dim_value for output in graph.output]
    except (DecodeError, IndexError, ValueError) as error:
        raise BadInputError(f"{path} is not an ONNX network that takes one picture ({error}).") from error
    if bins != [width * BINS_PER_PIXEL, height * BINS_PER_PIXEL]:
        raise BadInputError(f"{path} is not an RTMPose network: it gives no bins along x and y.")
    # Its norms sum squares that can pass fp16's range, and bf16 has fp32's.
    crop = CropShape(width, height, black=True)
    return Network("rtmpose", "landmarks", path, build, crop, bf16=True, fp16=False, reduce=peaks)


def peaks(across: AnyArray, down: AnyArray) -> tuple[AnyArray]:
    """(batch, points, 3): x and y in the crop's pixels, and the lower of the two peaks' heights."""
    xp, columns, heights = namespace(across), [], []
    for scores in (across, down):
        bins, height = counting(scores.shape[-1], scores), xp.amax(scores, -1)
        near = xp.abs(bins - xp.argmax(scores, -1)[..., None]) <= PEAK_BINS
        weights = (scores - 0.8 * height[..., None]).clip(1e-6) * near
        columns.append((weights * bins).sum(-1) / weights.sum(-1) / BINS_PER_PIXEL + 0.5)
        heights.append(height)
    return (xp.stack([*columns, xp.minimum(*heights)], -1),)
