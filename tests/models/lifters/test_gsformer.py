from dataclasses import replace

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from kinelift.models.lifters import architectures, conventions, gsformer, layers, padding
from kinelift.models.lifters.gsformer import GSFormer, GSFormerConfig
from kinelift.models.lifters.presets import PRESETS

SMALL = GSFormerConfig(frames=27, width=32, heads=4, hidden=32, decoder_layers=3, dropout=0)


@pytest.mark.parametrize("skip", [2, 3, 9])
def test_skipped_attention_is_masked_full_attention(skip):
    attention, x = layers.Attention(32, 4), torch.randn(2, 18, 32)
    q, k, v = (part.unflatten(-1, (4, 8)).transpose(1, 2) for part in attention.qkv(x).chunk(3, -1))
    same_set = (torch.arange(18)[:, None] - torch.arange(18)) % skip == 0
    masked = F.scaled_dot_product_attention(q, k, v, same_set).transpose(1, 2).flatten(2)
    torch.testing.assert_close(gsformer.from_phases(attention(gsformer.to_phases(x, skip)), skip).flatten(1, 2), masked)


@pytest.mark.parametrize(
    ("kind", "expected"), [("edge", "111234567"), ("expanding", "112234567"), ("rolling", "121234567")]
)
def test_paddings_of_the_nine_frame_example(kind, expected):
    shown = padding.fill(np.arange(-2, 7), 20, 2, kind, threshold=0)
    assert "".join(map(str, shown + 1)) == expected
    np.testing.assert_array_equal(padding.fill(np.arange(13, 22), 20, 17, kind, threshold=0), 19 - shown[::-1])
    assert "".join(map(str, padding.fill(np.arange(-2, 7), 20, 2, kind, threshold=2) + 1)) == "111234567"


@pytest.mark.parametrize(
    "change", [{}, {"phase_kernel": 5}, {"cross_layer_residual": True}, {"refinement": True}], ids=str
)
def test_heads_agree_and_every_weight_learns(change):
    model, x = GSFormer(replace(SMALL, **change)), torch.rand(2, 27, 17, 3)
    torch.testing.assert_close(model.newest(x), model(x)[:, -1:], atol=1e-4, rtol=1e-4)
    assert model.centre(x).shape == (2, 1, 17, 3)
    model.loss(x, torch.randn(2, 27, 17, 3), torch.ones(2, 27, 1))[0].backward()
    assert [name for name, weight in model.named_parameters() if weight.grad is None] == []


def test_locate_finds_the_shift_that_made_the_rays():
    pose, shift = np.random.default_rng(0).normal(0, 0.3, (17, 3)), np.array([0.4, -0.2, 5])
    rays = (pose + shift)[:, :2] / (pose + shift)[:, 2:]
    np.testing.assert_allclose(conventions.locate(pose, rays, np.ones(17, bool)), shift, atol=1e-4)


@pytest.mark.parametrize(
    ("name", "millions", "gmacs"),
    [("s", 5.02, 0.588), ("base", 5.54, 0.725), ("l", 7.65, 1.275), ("s-81", 4.37, 0.186), ("s-27", 3.71, 0.061)],
)
def test_sizes_match_the_paper(name, millions, gmacs):
    assert architectures.cost(PRESETS[f"gsformer-{name}"].model) == pytest.approx(
        (millions * 1e6, gmacs * 1e9), rel=0.02
    )


@pytest.fixture
def rotary():
    torch.manual_seed(0)
    shape = {"width": 32, "heads": 2, "hidden": 32, "encoder_layers": 2, "decoder_layers": 0, "lookback": 4}
    model = architectures.build(replace(PRESETS["gsformer"].model, frames=27, **shape)).eval().requires_grad_(False)
    for weight in model.parameters():
        weight.normal_(0, 0.2)
    return model


def features(live):
    x = torch.randn(1, 27, 21, conventions.INPUTS)
    x[..., conventions.LIVE], x[..., conventions.REPEAT] = live, 0
    return x


def test_live_steps_with_kept_keys_give_what_training_sees(rotary):
    x, past, known = features(live=1), torch.zeros(1, 4, 2, 2, 2, 16), torch.zeros(1, 4)
    for frame in range(1, 27, 3):
        output, memory = rotary.step(x[:, frame, None], past, known)
        torch.testing.assert_close(output[:, 0], rotary(x)[:, frame], atol=1e-4, rtol=0)
        past, known = torch.cat([past[:, 1:], memory[:, None]], 1), torch.cat([known[:, 1:], torch.ones(1, 1)], 1)


def test_padding_that_repeats_a_frame_changes_nothing(rotary):
    x = features(live=0)
    x[:, :6, :, conventions.REPEAT] = 1
    torch.testing.assert_close(rotary(x)[:, 6:], rotary(x[:, 6:]), atol=1e-4, rtol=0)
