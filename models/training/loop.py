"""The training loop: seeded, resumable, and the same on one core or under `torchrun`."""

import json
import math
import os
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
import torch.distributed
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn
from tqdm import tqdm

from kinelift.errors import BadInputError
from kinelift.models import lifters
from kinelift.models.gsformer import GSFormer
from kinelift.models.layers import distance
from kinelift.models.presets import Preset, Recipe
from kinelift.models.training.batches import Batch, Source
from kinelift.models.training.muon import Muon
from kinelift.models.training.objective import Objective
from kinelift.models.training.precision import mixed_precision

WEIGHTS, STATE = "model.safetensors", "state.safetensors"
GPU_WINDOWS = 2048  # drawn at once, so that the simulation's many small kernels fill a GPU


@dataclass(frozen=True)
class Run:
    folder: Path
    device: torch.device
    seed: int = 0
    start_from: Path | None = None  # weights to fine-tune
    save_every: int = 1000
    stop_at: int | None = None  # a step to pause at


def train(preset: Preset, data: Source, validation: Source | None, run: Run) -> Path:
    """Train, or go on from the state in `run.folder`. Returns the path of the weights."""
    rank, processes = int(os.environ.get("RANK", "0")), int(os.environ.get("WORLD_SIZE", "1"))
    recipe, cuda = preset.recipe, run.device.type == "cuda"
    epoch = math.ceil(data.frames / recipe.stride / recipe.batch)
    steps = recipe.steps or recipe.epochs * epoch
    torch.manual_seed(run.seed)
    model = lifters.build(preset.model).to(run.device)
    if run.start_from:
        _inherit(model, lifters.load(run.start_from))
    optimizers = _optimizers(model, recipe)
    identity = json.dumps({"model": asdict(preset.model), "recipe": asdict(recipe), "seed": run.seed})
    first = _resume(run.folder / STATE, identity, model, optimizers)
    objective: nn.Module = Objective(model, recipe)
    if processes > 1:
        torch.distributed.init_process_group("nccl" if cuda else "gloo")
        objective = nn.parallel.DistributedDataParallel(objective)
    if cuda:
        objective.compile(mode="reduce-overhead" if processes == 1 else "default", dynamic=False)

    last, began, losses = min(steps, run.stop_at or steps), time.monotonic(), torch.zeros((), device=run.device)
    batches = _batches(data, max(recipe.batch // processes, 1), first, run, rank)
    for step in tqdm(range(first + 1, last + 1), initial=first, total=steps, disable=True if rank else None):
        batch = next(batches)
        with mixed_precision(run.device):
            loss = objective(batch.features, batch.pose, batch.real, batch.scene)
        loss.backward()
        losses += loss.detach()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = recipe.learning_rate * _schedule(recipe, step, steps, epoch)
            optimizer.step()
        model.zero_grad()
        if rank == 0 and (step % run.save_every == 0 or step == last):
            _save_state(run.folder / STATE, identity, step, model, optimizers)
            facts = {"data": data.credit, "recipe": asdict(recipe), "seed": run.seed, "steps": step}
            lifters.save(model, run.folder / WEIGHTS, data.rate, facts)
            line = {"step": step, "seconds": round(time.monotonic() - began), "loss": losses.item() / (step - first)}
            if validation:
                line["validation_mpjpe"] = _validate(model, validation, 1024 if cuda else 32)
            tqdm.write(json.dumps(line))
            first, losses = step, losses * 0
    if processes > 1:
        torch.distributed.barrier()  # no process may tear the group down while another is still saving
        torch.distributed.destroy_process_group()
    return run.folder / WEIGHTS


def _inherit(model: lifters.Lifter, parent: lifters.Lifter) -> None:
    """Take over the weights that both have. The time embedding is stretched to this model's window."""
    weights = parent.state_dict()
    if isinstance(parent, GSFormer) and not parent.decoder:  # its centre head has never been trained
        weights |= parent.sequence_head.state_dict(prefix="centre_head.")
    stretched = nn.functional.interpolate(weights["time_embedding"].T[None], model.config.frames, mode="linear")
    try:
        model.load_state_dict(weights | {"time_embedding": stretched[0].T}, strict=False)
    except RuntimeError as error:
        raise BadInputError(f"The weights to start from do not fit this model: {error}") from None


def _batches(data: Source, size: int, step: int, run: Run, rank: int) -> Iterator[Batch]:
    """Each step's batch and dropout depend on the seed and the step alone, so a resumed run repeats an unbroken one."""
    together = max(GPU_WINDOWS // size, 1) if run.device.type == "cuda" else 1
    while True:
        torch.manual_seed(hash((run.seed, rank, step // together)))
        for batch in data.draw(size * together).split(size)[step % together :]:
            torch.manual_seed(hash((run.seed, rank, step, 1)))
            step += 1
            yield batch


def _schedule(recipe: Recipe, step: int, steps: int, epoch: int) -> float:
    if recipe.epoch_decay:
        return recipe.epoch_decay ** ((step - 1) // epoch)
    return min(step / min(200, steps / 10), 1, (steps + 1 - step) / (0.8 * steps))


def _optimizers(model: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    rate, decay = recipe.learning_rate, recipe.weight_decay
    if recipe.optimizer != "muon":
        amsgrad = recipe.optimizer == "amsgrad"
        return [torch.optim.AdamW(model.parameters(), rate, weight_decay=decay, amsgrad=amsgrad, fused=True)]
    inner = {
        name: parameter
        for name, parameter in model.named_parameters()
        if name.startswith(("encoder", "decoder", "layers")) and parameter.dim() == 2 and min(parameter.shape) > 2
    }
    rest = [parameter for name, parameter in model.named_parameters() if name not in inner]
    return [Muon(inner.values(), rate, decay), torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=0, fused=True)]


@torch.no_grad()
def _validate(model: lifters.Lifter, data: Source, windows: int) -> float:
    with torch.random.fork_rng():
        torch.manual_seed(0)
        batch = data.draw(windows)
    pose = torch.cat([model.eval()(part)[..., :3] for part in batch.features.split(32)])
    model.train()
    return round(1000 * float(distance(pose, batch.pose, batch.real / batch.real.float().mean())), 2)


def _save_state(
    path: Path, identity: str, step: int, model: nn.Module, optimizers: list[torch.optim.Optimizer]
) -> None:
    tensors = {f"model/{name}": tensor for name, tensor in model.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{index}/{name}": tensor for name, tensor in state.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(tensors, path.with_suffix(".part"), {"run": identity, "step": str(step)})
    path.with_suffix(".part").replace(path)


def _resume(path: Path, identity: str, model: nn.Module, optimizers: list[torch.optim.Optimizer]) -> int:
    """Load the saved state if there is one, and return the number of steps that it has had."""
    if not path.exists():
        return 0
    with safe_open(path, "pt") as file:
        facts = file.metadata()
    if facts["run"] != identity:
        raise BadInputError(
            f"{path.parent} holds a run with other settings. Choose a new folder, or use {facts['run']}"
        )
    weights, states = {}, [optimizer.state_dict() for optimizer in optimizers]
    for key, tensor in load_file(path).items():
        match key.split("/"):
            case ["model", name]:
                weights[name] = tensor
            case [number, index, name]:
                states[int(number)]["state"].setdefault(int(index), {})[name] = tensor
    model.load_state_dict(weights)
    for optimizer, state in zip(optimizers, states, strict=True):
        optimizer.load_state_dict(state)
    return int(facts["step"])
