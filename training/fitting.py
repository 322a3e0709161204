"""The training loop that all the networks share."""

import copy
import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from vision.pictures import Floats

RATE, DECAY, MOMENTUM, WARM_UP = 6e-3, 0.05, 0.9, 100
CHECKPOINTS, VALIDATION_EXAMPLES = 12, 3000
EASIEST, UNSEEN, HARDEST = 0.15, 0.4, 0.6
"""An example comes up in proportion to its last losses, within bounds: the very hardest are often mislabelled."""
REDRAW_EVERY = 25  # steps


class Lessons(Protocol):
    batch: int

    def __len__(self) -> int: ...

    def example(self, index: int, rng: Generator) -> tuple[Floats, Floats]:
        """Return an input, varied at random, and its target."""

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return each example's loss for what is there, and for where it is."""


def _batch(lessons: Lessons, chosen: Sequence[int], rng: Generator) -> tuple[Tensor, Tensor]:
    inputs, targets = zip(*(lessons.example(index, rng) for index in chosen), strict=True)
    pictures = torch.from_numpy(np.stack(inputs)).contiguous(memory_format=torch.channels_last)
    return pictures, torch.from_numpy(np.stack(targets))


def validation_loss(network: nn.Module, lessons: Lessons) -> float:
    """Mark a network on examples that are the same every time."""
    rng = np.random.default_rng(0)
    chosen = rng.permutation(len(lessons))[:VALIDATION_EXAMPLES].tolist()
    batches = (_batch(lessons, chosen[at : at + lessons.batch], rng) for at in range(0, len(chosen), lessons.batch))
    network.eval()
    with torch.no_grad():
        losses = torch.cat([lessons.losses(network(inputs), targets)[0] for inputs, targets in batches])
    network.train()
    return float(losses.mean())


def _orthogonalised(step: Tensor) -> Tensor:
    """Even out a step's singular values (the Muon method), which a small network learns faster from."""
    x = step.reshape(len(step), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.reshape(step.shape) * 0.2 * max(x.shape) ** 0.5


class _Optimiser:
    def __init__(self, network: nn.Module) -> None:
        self._kernels = {p: torch.zeros_like(p) for p in network.parameters() if p.shape[2:] == (3, 3)}
        self._others = torch.optim.Adam([p for p in network.parameters() if p not in self._kernels])

    def step(self, rate: float) -> None:
        self._others.param_groups[0]["lr"] = rate / 2
        self._others.step()
        with torch.no_grad():
            for kernel, velocity in self._kernels.items():
                velocity.mul_(MOMENTUM).add_(kernel.grad)
                kernel.mul_(1 - rate * DECAY).sub_(_orthogonalised(kernel.grad + MOMENTUM * velocity), alpha=rate)


def fit(network: nn.Module, lessons: Lessons, validation: dict[str, Lessons], steps: int, rng: Generator) -> nn.Module:
    """Train a network, and return the checkpoint whose validation losses have the least product."""
    network.to(memory_format=torch.channels_last).train()
    optimiser, hardness, queue = _Optimiser(network), np.full(len(lessons), UNSEEN), list[list[int]]()
    best, least = network, np.inf
    for step in range(1, steps + 1):
        queue = queue or rng.choice(len(lessons), (REDRAW_EVERY, lessons.batch), p=hardness / hardness.sum()).tolist()
        inputs, targets = _batch(lessons, chosen := queue.pop(), rng)
        network.zero_grad()
        what, where = lessons.losses(network(inputs), targets)
        (what + where).mean().backward()
        optimiser.step(RATE * min(step / WARM_UP, 1, 1.4 * (1 - step / steps) + 0.005))
        hardness[chosen] = (hardness[chosen] + np.clip(what.detach().numpy(), EASIEST, HARDEST)) / 2
        if (steps - step) % max(steps // CHECKPOINTS, 1) == 0:
            losses = {name: validation_loss(network, examples) for name, examples in validation.items()}
            print(f"step {step} of {steps}:", *(f"{name} {loss:.4f}" for name, loss in losses.items()), flush=True)
            if (product := math.prod(losses.values())) < least:
                best, least = copy.deepcopy(network), product
    return best
