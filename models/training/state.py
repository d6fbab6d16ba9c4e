"""A run's saved state: the weights in full precision, the optimizers' memory, and how far it has come."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from kinelift.errors import BadInputError


@dataclass
class State:
    identity: str  # the settings, which a resumed run must share
    model: nn.Module
    optimizers: list[torch.optim.Optimizer]
    step: int = 0
    warm_from: int = 0  # the step at which the optimizers last started with no memory

    def save(self, path: Path) -> None:
        tensors = {f"model/{name}": tensor for name, tensor in self.model.state_dict().items()}
        for number, optimizer in enumerate(self.optimizers):
            for index, memory in optimizer.state_dict()["state"].items():
                tensors |= {f"{number}/{index}/{name}": tensor for name, tensor in memory.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        facts = {"run": self.identity, "step": str(self.step), "warm_from": str(self.warm_from)}
        save_file(tensors, path.with_suffix(".part"), facts)
        path.with_suffix(".part").replace(path)

    def load(self, path: Path) -> None:
        with safe_open(path, "pt") as file:
            facts = file.metadata()
        if facts["run"] != self.identity:
            raise BadInputError(
                f"{path.parent} holds a run with other settings. Choose a new folder, or use {facts['run']}"
            )
        weights, memories = {}, [optimizer.state_dict() for optimizer in self.optimizers]
        for key, tensor in load_file(path).items():
            match key.split("/"):
                case ["model", name]:
                    weights[name] = tensor
                case [number, index, name]:
                    memories[int(number)]["state"].setdefault(int(index), {})[name] = tensor
        self.model.load_state_dict(weights)
        for optimizer, memory in zip(self.optimizers, memories, strict=True):
            optimizer.load_state_dict(memory)
        self.step, self.warm_from = int(facts["step"]), int(facts["warm_from"])
