"""The training loss: the paper's own, and the terms that a served model needs beyond it."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kinelift.models import conventions
from kinelift.models.conventions import CONTACT, ERROR, POSE, ROOT, UP, ZOOM
from kinelift.models.layers import distance
from kinelift.models.lifters import Lifter
from kinelift.models.presets import Recipe


class Objective(nn.Module):
    def __init__(self, model: Lifter, recipe: Recipe) -> None:
        super().__init__()
        self.model, self.recipe = model, recipe

    def forward(self, features: Tensor, truth: Tensor, real: Tensor, scene: Tensor) -> Tensor:
        frames = real.shape[1]
        weight = real * (frames / real.sum(1, keepdim=True).clamp(min=frames // 3))  # short clips count nearly as much
        loss, output = self.model.loss(features, truth, weight)
        output = output.float()
        pose = output[..., POSE]
        loss = loss + self.recipe.velocity_weight * distance(pose.diff(dim=1), truth.diff(dim=1), weight[:, 1:])
        newest = real[:, -3:] * torch.arange(1, 4, device=real.device).square() * 3 / 14
        loss = loss + self.recipe.newest_weight * distance(pose[:, -3:], truth[:, -3:], newest)
        if scene.shape[-1]:
            error = torch.linalg.vector_norm(pose.detach() - truth, dim=-1)
            loss = loss + _scene_loss(output, error, F.pad(scene, (UP.start, 0)), weight)
        return loss


def _scene_loss(output: Tensor, error: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
    whole = output.mean(2)
    gap = whole - truth
    log_error = output[..., ERROR].clamp(-4, 4)
    per_frame = (
        0.02 * (error / conventions.USUAL_ERROR * torch.exp(-log_error) + log_error).mean(-1)
        + 0.25 * torch.linalg.vector_norm(gap[..., UP], dim=-1)
        + 0.4 * torch.linalg.vector_norm(gap[..., ROOT], dim=-1)
        + 0.06 * F.binary_cross_entropy_with_logits(whole[..., CONTACT], truth[..., CONTACT], reduction="none").mean(-1)
        + 0.08 * gap[..., ZOOM].abs()
    )
    shake = torch.linalg.vector_norm(gap[..., ROOT].diff(dim=1), dim=-1)
    return (per_frame * weight).mean() + 0.8 * (shake * weight[:, 1:]).mean()
