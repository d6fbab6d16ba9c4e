"""The training loss: the paper's own, and the terms that a served model needs beyond it."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kinelift.body import skeleton
from kinelift.models.lifters import conventions
from kinelift.models.lifters.architectures import Lifter
from kinelift.models.lifters.conventions import CONFIDENCE, CONTACT, ERROR, FACE, POSE, ROOT, SUPPORT, UP, ZOOM
from kinelift.models.lifters.layers import distance
from kinelift.models.lifters.presets import Recipe
from kinelift.models.training.batches import Batch, Scene


class Loss(nn.Module):
    """Given a `teacher`, this distils it: its poses replace the true ones, which the input only partly determines."""

    def __init__(self, model: Lifter, recipe: Recipe, teacher: Lifter | None = None) -> None:
        super().__init__()
        self.model, self.recipe, self.teacher = model, recipe, teacher

    def forward(self, batch: Batch) -> Tensor:
        recipe, real = self.recipe, batch.real
        truth = batch.pose if self.teacher is None else self.teacher(batch.features)[..., POSE].float()
        frames = real.shape[1]
        by_frame = real * (frames / real.sum(1, keepdim=True).clamp(min=frames // 3))  # short clips count in full
        weight = by_frame[..., None] * torch.where(batch.features[..., CONFIDENCE] > 0, 1, recipe.unseen_weight)
        loss, output = self.model.loss(batch.features, truth, weight)
        output = output.float()
        pose = output[..., POSE]
        if recipe.velocity_weight:
            loss = loss + recipe.velocity_weight * distance(pose.diff(dim=1), truth.diff(dim=1), weight[:, 1:])
        if recipe.bone_weight:
            loss = loss + recipe.bone_weight * distance(skeleton.to_bones(pose), skeleton.to_bones(truth), weight)
        if recipe.newest_weight:
            newest = real[:, -3:, None] * torch.arange(1, 4, device=real.device)[:, None].square() * 3 / 14
            loss = loss + recipe.newest_weight * distance(pose[:, -3:], truth[:, -3:], newest)
        if batch.scene:
            error = torch.linalg.vector_norm(pose.detach() - batch.pose, dim=-1)
            loss = loss + _scene_loss(output, error, batch.scene, weight.mean(-1))
        return loss


def _scene_loss(output: Tensor, error: Tensor, truth: Scene, weight: Tensor) -> Tensor:
    def size(vectors: Tensor) -> Tensor:
        return torch.linalg.vector_norm(vectors, dim=-1)

    def surprise(logits: Tensor, labels: Tensor) -> Tensor:
        return F.binary_cross_entropy_with_logits(logits, labels, reduction="none").mean(-1)

    whole, log_error = output.mean(2), output[..., ERROR].clamp(-4, 4)
    root_gap = whole[..., ROOT] - truth.root
    per_frame = (
        0.02 * (error / conventions.USUAL_ERROR * torch.exp(-log_error) + log_error).mean(-1)
        + 0.25 * size(whole[..., UP] - truth.up)
        + 0.4 * size(root_gap)
        + 0.06 * size(whole[..., FACE] - truth.face)
        + 0.06 * surprise(whole[..., CONTACT], truth.support[..., skeleton.FEET])
        + 0.06 * surprise(output[..., SUPPORT], truth.support)
        + 0.08 * (whole[..., ZOOM] - truth.log_zoom).abs()
    )
    return (per_frame * weight).mean() + 0.6 * (size(root_gap.diff(dim=1)) * weight[:, 1:]).mean()
