"""The training loop: seeded, resumable, and the same on one core or under `torchrun`."""

import json
import math
import os
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
import torch.distributed
from torch import nn
from tqdm import tqdm

from kinelift.errors import BadInputError
from kinelift.models.lifters import architectures
from kinelift.models.lifters.architectures import Lifter
from kinelift.models.lifters.checkpoints import read_card
from kinelift.models.lifters.gsformer import GSFormer
from kinelift.models.lifters.layers import distance
from kinelift.models.lifters.presets import Preset, Recipe
from kinelift.models.training.batches import Batch, Dataset
from kinelift.models.training.losses import Loss
from kinelift.models.training.muon import Muon
from kinelift.models.training.precision import mixed_precision
from kinelift.models.training.state import State

WEIGHTS, STATE = "model.safetensors", "state.safetensors"
GPU_WINDOWS = 2048  # drawn at once, so that the simulation's many small kernels fill a GPU
HIDDEN_LAYERS = ("encoder", "decoder", "layers", "spatial.limb", "spatial.trunk", "spatial.project")  # for Muon
WARM_UP = 200  # steps


@dataclass(frozen=True)
class Run:
    folder: Path
    device: torch.device
    seed: int = 0
    start_from: Path | None = None  # weights to fine-tune, or a snapshot of this same run to go on from
    save_every: int = 1000
    stop_at: int | None = None  # a step to pause at
    compile: bool = False  # on a processor too
    teacher: Path | None = None  # weights whose poses are the targets


def train(preset: Preset, data: Dataset, validation: Mapping[str, Dataset], run: Run) -> Path:
    """Train, or go on from the state in `run.folder`. Returns the path of the weights."""
    rank, processes = int(os.environ.get("RANK", "0")), int(os.environ.get("WORLD_SIZE", "1"))
    recipe, cuda = preset.recipe, run.device.type == "cuda"
    epoch = math.ceil(data.frames / recipe.stride / recipe.batch)
    steps = recipe.steps or recipe.epochs * epoch
    model, state = _start(preset, run)
    objective: nn.Module = Loss(model, recipe, _teacher(run, preset, data.rate))
    if processes > 1:
        torch.distributed.init_process_group("nccl" if cuda else "gloo")
        objective = nn.parallel.DistributedDataParallel(objective)
    if cuda:
        objective.compile(mode="reduce-overhead" if processes == 1 else "default", dynamic=False)
    elif run.compile:  # pattern matching would bring back the fused attention that `layers.attention` avoids
        objective.compile(dynamic=False, options={"pattern_matcher": False})

    last, began, losses = min(steps, run.stop_at or steps), time.monotonic(), []
    batches = _batches(data, preset, state.step, run, rank, processes)
    for step in tqdm(range(state.step + 1, last + 1), initial=state.step, total=steps, disable=True if rank else None):
        batch = next(batches)
        with mixed_precision(run.device):
            loss = objective(batch)
        loss.backward()
        losses.append(loss.detach().clone())
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimizer in state.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = recipe.learning_rate * _schedule(recipe, step, state.warm_from, steps, epoch)
            optimizer.step()
        model.zero_grad()
        state.step = step
        if rank == 0 and (step % run.save_every == 0 or step == last):
            state.save(run.folder / STATE)
            facts = {"data": data.credit, "recipe": asdict(recipe), "seed": run.seed, "steps": step}
            facts |= {"teacher": read_card(run.teacher).architecture} if run.teacher else {}
            architectures.save(model, run.folder / WEIGHTS, data.rate, facts)
            line = {"step": step, "seconds": round(time.monotonic() - began), "loss": float(torch.stack(losses).mean())}
            tqdm.write(json.dumps(line | _validate(model, validation, 1024 if cuda else 64)))
            losses.clear()
    if processes > 1:
        torch.distributed.barrier()  # no process may tear the group down while another is still saving
        torch.distributed.destroy_process_group()
    return run.folder / WEIGHTS


def _start(preset: Preset, run: Run) -> tuple[Lifter, State]:
    torch.manual_seed(run.seed)
    model = architectures.build(preset.model).to(run.device)
    identity = json.dumps({"model": asdict(preset.model), "recipe": asdict(preset.recipe), "seed": run.seed})
    state = State(identity, model, _optimizers(model, preset.recipe))
    if (run.folder / STATE).exists():
        state.load(run.folder / STATE)
    elif run.start_from:
        _inherit(model, architectures.load(run.start_from))
        card = read_card(run.start_from)
        earlier = {"model": card.config, "recipe": card.training.get("recipe"), "seed": card.training.get("seed")}
        if earlier == json.loads(identity) and card.training["steps"] < preset.recipe.steps:
            state.step = state.warm_from = card.training["steps"]
    return model, state


def _inherit(model: Lifter, parent: Lifter) -> None:
    """Take over the weights that both have. A time embedding is stretched to this model's window."""
    weights = parent.state_dict()
    if isinstance(model, GSFormer) and isinstance(parent, GSFormer) and not parent.decoder:
        # A new decoder starts by passing the middle token on, to a copy of the encoder's head.
        weights |= parent.sequence_head.state_dict(prefix="centre_head.")
        for name, tensor in model.decoder.state_dict(prefix="decoder.").items():
            if ".join." in name or ".feed_forward.3." in name:
                weights[name] = torch.zeros_like(tensor)
    if "time_embedding" in weights:
        stretched = nn.functional.interpolate(weights["time_embedding"].T[None], model.config.frames, mode="linear")
        weights["time_embedding"] = stretched[0].T
    try:
        model.load_state_dict(weights, strict=False)
    except RuntimeError as error:
        raise BadInputError(f"The weights to start from do not fit this model: {error}") from None


def _teacher(run: Run, preset: Preset, rate: float) -> Lifter | None:
    if run.teacher is None:
        return None
    card, student = read_card(run.teacher), preset.model
    fits = card.frames >= student.frames if card.lookback else card.frames == student.frames
    if not fits or (card.convention, card.joints, card.rate) != (student.convention, student.joints, rate):
        raise BadInputError(
            f"The teacher must take the student's windows: {student.frames} frames at {rate:g} Hz, with"
            f" {student.joints} joints as `{student.convention}`. {run.teacher} does not."
        )
    return architectures.load(run.teacher).to(run.device)


def _batches(data: Dataset, preset: Preset, step: int, run: Run, rank: int, processes: int) -> Iterator[Batch]:
    """Each step's batch and dropout depend on the seed and the step alone, so a resumed run repeats an unbroken one."""
    frames, lengths = preset.model.frames, preset.recipe.lengths or (preset.model.frames,)
    windows = max(preset.recipe.batch // processes, 1)
    together = max(GPU_WINDOWS // windows, 1) if run.device.type == "cuda" else 1
    while True:
        length = min(lengths[step // together % len(lengths)], frames)
        size = windows * frames // length
        torch.manual_seed(hash((run.seed, rank, step // together)))
        drawn = data.draw(size * together, length)
        for part in range(step % together, together):
            torch.manual_seed(hash((run.seed, rank, step, 1)))
            step += 1
            yield drawn.part(slice(part * size, (part + 1) * size))


def _schedule(recipe: Recipe, step: int, warm_from: int, steps: int, epoch: int) -> float:
    if recipe.epoch_decay:
        return recipe.epoch_decay ** ((step - 1) // epoch)
    warming = (step - warm_from) / min(WARM_UP, steps / 10)
    return min(warming, 1) * min((steps + 1 - step) / (recipe.decay_share * steps), 1)


def _optimizers(model: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    rate, decay = recipe.learning_rate, recipe.weight_decay
    if recipe.optimizer != "muon":
        amsgrad = recipe.optimizer == "amsgrad"
        return [torch.optim.AdamW(model.parameters(), rate, weight_decay=decay, amsgrad=amsgrad, fused=True)]
    inner = {
        name: parameter
        for name, parameter in model.named_parameters()
        if name.startswith(HIDDEN_LAYERS) and parameter.dim() == 2 and min(parameter.shape) > 2
    }
    rest = [parameter for name, parameter in model.named_parameters() if name not in inner]
    return [Muon(inner.values(), rate, decay), torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=0, fused=True)]


@torch.no_grad()
def _validate(model: Lifter, kinds: Mapping[str, Dataset], windows: int) -> dict[str, float]:
    """MPJPE in millimetres for each kind of data, and their mean."""
    errors = {}
    for kind, data in kinds.items():
        with torch.random.fork_rng():
            torch.manual_seed(0)
            batch = data.draw(windows, model.config.frames)
        with mixed_precision(batch.pose.device):
            pose = torch.cat([model.eval()(part)[..., :3] for part in batch.features.split(32)])
        errors[kind] = 1000 * float(distance(pose, batch.pose, batch.real[..., None] / batch.real.float().mean()))
    model.train()
    mean = {"validation_mpjpe": sum(errors.values()) / len(errors)} if errors else {}
    return {name: round(error, 1) for name, error in (mean | errors).items()}
