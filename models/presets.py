"""Each named model, with the recipe that trains it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from kinelift import skeleton
from kinelift.models.conventions import INPUTS, OUTPUTS
from kinelift.models.gsformer import GSFormerConfig
from kinelift.models.lifters import Config
from kinelift.models.padding import Padding
from kinelift.models.sct import SCTConfig


@dataclass(frozen=True)
class Recipe:
    optimizer: Literal["adamw", "amsgrad", "muon"]
    learning_rate: float
    batch: int  # windows per step, over all processes
    weight_decay: float = 0.0
    steps: int = 0  # if 0, `epochs` sets the length
    epochs: int = 0
    stride: int = 1  # an epoch has one window for every this many frames of the data
    epoch_decay: float = 0.0  # the learning rate's factor per epoch; if 0, it warms up and then falls to zero
    padding: Padding = "edge"  # for recorded data; simulated windows get all three
    padding_threshold: int = 30
    tempo: int = 1  # simulated windows take every this many frames, which is a cheap way to pretrain
    velocity_weight: float = 0.0
    newest_weight: float = 0.0  # on a window's last frames, which answer live streams


@dataclass(frozen=True)
class Preset:
    model: Config
    recipe: Recipe


_SCT = Recipe("adamw", 2e-4, batch=16, weight_decay=0.01, epochs=120, stride=81, epoch_decay=0.99)
_GSFORMER = Recipe("amsgrad", 1e-3, batch=260, epochs=40, epoch_decay=0.95, padding="rolling")

# The shipped models learn on short windows at 10 Hz, which are several times cheaper, and are then tuned on full ones.
_PRETRAIN = Recipe(
    "muon", 3e-3, batch=24, weight_decay=0.02, steps=10_000, tempo=3, velocity_weight=1.5, newest_weight=0.4
)
_TUNE = replace(_PRETRAIN, learning_rate=4e-4, batch=12, steps=800, tempo=1, velocity_weight=4.0, newest_weight=0.8)
_SERVED: dict[str, Any] = {"joints": skeleton.JOINTS, "convention": "rays", "inputs": INPUTS, "outputs": OUTPUTS}
_SERVED |= {"anchored": True, "dropout": 0.0}
_OUR_GSFORMER = GSFormerConfig(
    **_SERVED, part_hidden=64, width=160, heads=5, hidden=320, encoder_layers=5, sequence_weight=4.0, phase_kernel=7
)
_OUR_SCT = SCTConfig(**_SERVED, layers=3, width=48, sigma=0.4, heads=3, hidden=96, head_width=64)

PRESETS = {
    "gsformer": Preset(_OUR_GSFORMER, _TUNE),
    "gsformer-pretrain": Preset(replace(_OUR_GSFORMER, frames=81, skip=1, decoder_layers=0, phase_kernel=0), _PRETRAIN),
    "sct": Preset(
        _OUR_SCT, replace(_TUNE, learning_rate=8e-4, batch=6, steps=500, velocity_weight=1.0, newest_weight=0.25)
    ),
    "sct-pretrain": Preset(
        replace(_OUR_SCT, frames=25),
        replace(_PRETRAIN, learning_rate=5e-3, steps=7500, velocity_weight=1.0, newest_weight=0.25),
    ),
    "sct-paper": Preset(SCTConfig(), _SCT),
    "sct-paper-lite": Preset(SCTConfig(width=256), _SCT),
    "sct-paper-vanilla": Preset(SCTConfig(sigma=1.0), _SCT),
    "gsformer-s": Preset(GSFormerConfig(), _GSFORMER),
    "gsformer-base": Preset(GSFormerConfig(encoder_layers=4), _GSFORMER),
    "gsformer-l": Preset(GSFormerConfig(encoder_layers=8, cross_layer_residual=True), _GSFORMER),
    "gsformer-s-81": Preset(GSFormerConfig(frames=81, decoder_layers=4), replace(_GSFORMER, padding_threshold=10)),
    "gsformer-s-27": Preset(GSFormerConfig(frames=27, decoder_layers=3), replace(_GSFORMER, padding_threshold=4)),
}
