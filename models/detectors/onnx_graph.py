"""An ONNX file as a torch module, for the operators that RTMPose's exports use."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kinelift.errors import BadInputError


def _slice(x: tuple[int, ...], starts: tuple[int], ends: tuple[int], *_: object) -> tuple[int, ...]:
    """Only shapes are sliced."""
    return x[starts[0] : ends[0]]


# Each gets its inputs, then its attributes by name. Shapes and other integers are tuples, so they cost no device time.
OPERATORS: dict[str, Callable[..., Any]] = {
    "Add": torch.add,
    "Mul": torch.mul,
    "Div": torch.div,
    "Sqrt": torch.sqrt,
    "Relu": torch.relu,
    "Sigmoid": torch.sigmoid,
    "MatMul": torch.matmul,
    "Identity": lambda x: x,
    "Clip": torch.clamp,
    "HardSigmoid": lambda x, alpha=0.2, beta=0.5: (x * alpha + beta).clamp(0, 1),
    "Conv": lambda x, weight, bias=None, *, strides, pads, dilations, group, **_: F.conv2d(
        x, weight, bias, strides, pads[:2], dilations, group
    ),
    "MaxPool": lambda x, kernel_shape, strides, pads, **_: F.max_pool2d(x, kernel_shape, strides, pads[:2]),
    "GlobalAveragePool": lambda x: x.mean((2, 3), keepdim=True),
    "ReduceSum": lambda x, axes, keepdims=1: x.sum(axes, keepdim=bool(keepdims)),
    "Concat": lambda *parts, axis: sum(parts, ()) if isinstance(parts[0], tuple) else torch.cat(parts, axis),
    "Split": lambda x, split, axis: list(x.split(split, axis)),
    "Squeeze": lambda x, axes: x.squeeze(axes[0]),
    "Unsqueeze": lambda x, axes: x.unsqueeze(axes[0]),
    "Transpose": lambda x, perm: x.permute(perm),
    "Shape": lambda x: tuple(x.shape),
    "Slice": _slice,
    "Reshape": torch.reshape,
}


class OnnxNetwork(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        graph = onnx.load(path, load_external_data=False).graph
        if unknown := {node.op_type for node in graph.node} - OPERATORS.keys():
            raise BadInputError(f"{path} uses ONNX operators that RTMPose's body networks do not: {sorted(unknown)}.")
        self.input, self.outputs = graph.input[0].name, [output.name for output in graph.output]
        self.integers: dict[str, Any] = {"": None}  # an input that is left out has no name
        self.names: list[str] = []
        self.weights = nn.ParameterList()
        for constant in graph.initializer:
            values = torch.tensor(onnx.numpy_helper.to_array(constant))
            if values.is_floating_point():
                self.names.append(constant.name)
                self.weights.append(nn.Parameter(values.float()))
            else:
                self.integers[constant.name] = tuple(values.flatten().tolist())
        last_use = {name: index for index, node in enumerate(graph.node) for name in node.input}
        self.steps = [
            (
                OPERATORS[node.op_type],
                list(node.input),
                {attribute.name: onnx.helper.get_attribute_value(attribute) for attribute in node.attribute},
                list(node.output),
                {name for name in node.input if last_use[name] == index} - set(self.outputs),
            )
            for index, node in enumerate(graph.node)
        ]

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        values = self.integers | dict(zip(self.names, self.weights, strict=True)) | {self.input: x}
        for operator, inputs, attributes, outputs, spent in self.steps:
            result = operator(*(values[name] for name in inputs), **attributes)
            values.update(zip(outputs, result if isinstance(result, list) else [result], strict=True))
            for name in spent:
                del values[name]
        return tuple(values[name] for name in self.outputs)
