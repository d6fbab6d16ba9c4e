"""Muon (Jordan et al., 2024), with matrices of one shape orthogonalised together.

torch's own Muon takes them one by one, and on a GPU that costs more than our small models' whole step.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from kinelift.models.training.precision import has_bf16

MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": same} for same in by_shape.values()], {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradients))
            momentum.lerp_(gradients, 1 - MOMENTUM)
            updates = _orthogonalise(gradients.lerp_(momentum, MOMENTUM)).float().contiguous()
            torch._foreach_mul_(matrices, 1 - rate * group["weight_decay"])
            as_large_as_adams = 0.2 * max(matrices[0].shape) ** 0.5
            torch._foreach_add_(matrices, updates.unbind(), alpha=-rate * as_large_as_adams)


def _orthogonalise(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring every singular value near 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalise(matrices.mT).mT
    x: Tensor = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-7)
    if has_bf16(x.device):
        x = x.bfloat16()
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x
