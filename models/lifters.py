"""Building, measuring, saving and loading either lifter."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeAlias

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from kinelift.errors import BadInputError
from kinelift.models import conventions
from kinelift.models.checkpoints import Card, read_card
from kinelift.models.gsformer import GSFormer, GSFormerConfig
from kinelift.models.layers import Attention
from kinelift.models.sct import SCT, SCTConfig

Config: TypeAlias = SCTConfig | GSFormerConfig
Lifter: TypeAlias = SCT | GSFormer


def build(config: Config) -> Lifter:
    return SCT(config) if isinstance(config, SCTConfig) else GSFormer(config)


def save(model: Lifter, path: Path, rate: float, training: dict[str, Any]) -> None:
    card = Card("sct" if isinstance(model, SCT) else "gsformer", asdict(model.config), training, rate)
    weights = {name: tensor.half().contiguous() for name, tensor in model.state_dict().items()}
    save_file(weights, path, card.metadata)


def config_of(card: Card) -> Config:
    return SCTConfig(**card.config) if card.architecture == "sct" else GSFormerConfig(**card.config)


def load(path: Path) -> Lifter:
    try:
        model = build(config_of(read_card(path)))
        model.load_state_dict(load_file(path))
    except (TypeError, RuntimeError) as error:
        raise BadInputError(f"The weights in {path} do not fit the config that it carries: {error}") from error
    return model.eval().requires_grad_(False)


class Head(nn.Module):
    """One of a lifter's methods as a module's `forward`: `forward`, `newest` or `centre`."""

    def __init__(self, model: Lifter, method: str) -> None:
        super().__init__()
        self.model, self.method = model, method

    def forward(self, features: Tensor) -> Tensor:
        return getattr(self.model, self.method)(features)


def cost(config: Config) -> tuple[int, int]:
    """Parameters, and multiply-adds per window in linear layers and attention products, counted on the module."""
    macs = 0

    def count(module: nn.Module, _: object, output: Tensor) -> None:
        nonlocal macs
        if isinstance(module, nn.Linear):
            macs += output.numel() * module.in_features
        elif isinstance(module, Attention):
            macs += 2 * output.numel() * output.shape[1]

    with torch.device("meta"):
        model = build(config)
        for module in model.modules():
            module.register_forward_hook(count)
        shape = (1, config.frames, config.joints)
        model.loss(torch.empty(*shape, conventions.INPUTS), torch.empty(*shape, 3), torch.empty(shape[:2]))
    return sum(parameter.numel() for parameter in model.parameters()), macs
