"""The training loop that all the networks share."""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.utils.data import DataLoader

from vision.pictures import Floats

LEARNING_RATE = 6e-3
RESUMED_LEARNING_RATE = 2.2e-3  # low enough not to forget
WEIGHT_DECAY = 0.05
MOMENTUM = 0.9
WARM_UP_STEPS = 100
REPORTS = 6  # times that the losses are printed in a run
VALIDATION_EXAMPLES = 3000
# Hard example mining: an example is drawn in proportion to its recent loss, held within these bounds.
LEAST_SAMPLING_WEIGHT = 0.15
MOST_SAMPLING_WEIGHT = 0.6  # the very hardest examples are often mislabelled
RESAMPLE_STEPS = 50
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Dataset(Protocol):
    def __len__(self) -> int: ...

    def example(self, index: int, rng: Generator) -> tuple[NDArray[Any], Floats]:
        """Return a picture, placed and turned at random, and its target."""

    def inputs(self, pictures: Tensor) -> Tensor:
        """Turn a batch of those pictures into the network's input."""

    def losses(self, answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return each example's loss for what is there, and for where it is."""


Order = tuple[int, list[int]]
"""The seed of a batch, and its examples."""


class _Batches:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset

    def __getitem__(self, order: Order) -> tuple[Tensor, Tensor, Tensor]:
        seed, chosen = order
        rng = np.random.default_rng(seed)
        pictures, targets = zip(*(self._dataset.example(index, rng) for index in chosen), strict=True)
        return torch.tensor(chosen), torch.from_numpy(np.stack(pictures)), torch.from_numpy(np.stack(targets))


def _losses(network: nn.Module, dataset: Dataset, pictures: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    planes = pictures.to(DEVICE, non_blocking=True).permute(0, 3, 1, 2).float()
    return dataset.losses(network(dataset.inputs(planes)), targets.to(DEVICE, non_blocking=True))


def _orthogonalised(step: Tensor) -> Tensor:
    """Even out a step's singular values (the Muon optimiser), which a small network learns faster from."""
    x = step.reshape(len(step), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(5):  # Newton-Schulz iterations
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.reshape(step.shape) * (0.2 * max(x.shape) ** 0.5)


class _Optimiser:
    """Muon for the 3x3 kernels, and Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self._velocities = {p: torch.zeros_like(p) for p in network.parameters() if p.shape[2:] == (3, 3)}
        self._adam = torch.optim.Adam([p for p in network.parameters() if p not in self._velocities], fused=True)

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate / 2
        self._adam.step()
        with torch.no_grad():
            for kernel, velocity in self._velocities.items():
                velocity.mul_(MOMENTUM).add_(kernel.grad)
                step = _orthogonalised(kernel.grad.add(velocity, alpha=MOMENTUM))
                kernel.mul_(1 - rate * WEIGHT_DECAY).sub_(step, alpha=rate)


def _orders(sampling_weights: Tensor, steps: int, batch: int) -> Iterator[Order]:
    for first in range(0, steps, RESAMPLE_STEPS):
        count = min(RESAMPLE_STEPS, steps - first)
        chosen = torch.multinomial(sampling_weights, count * batch, replacement=True)
        yield from enumerate(chosen.reshape(count, batch).tolist(), first)


def _report(network: nn.Module, validation: Dataset, batch: int) -> str:
    chosen = np.random.default_rng(0).permutation(len(validation))[:VALIDATION_EXAMPLES].tolist()
    batches = (_Batches(validation)[at, chosen[at : at + batch]] for at in range(0, len(chosen), batch))
    network.eval()
    with torch.no_grad():
        losses = [torch.stack(_losses(network, validation, pictures, targets)) for _, pictures, targets in batches]
    network.train()
    what, where = torch.cat(losses, 1).mean(1).tolist()
    return f"validation loss {what:.4f} for what, {where:.4f} for where"


def some_inputs(dataset: Dataset, count: int) -> Tensor:
    _, pictures, _ = _Batches(dataset)[0, np.random.default_rng(0).integers(len(dataset), size=count).tolist()]
    return dataset.inputs(pictures.permute(0, 3, 1, 2).float())


def fit(
    network: nn.Module,
    dataset: Dataset,
    validation: Dataset,
    steps: int,
    batch: int,
    cores: int,
    rate: float = LEARNING_RATE,
) -> nn.Module:
    """Train a network. The learning rate falls to nothing, so the last step's weights are the ones to keep."""
    network.to(DEVICE, memory_format=torch.channels_last).train()
    optimiser = _Optimiser(network)
    sampling_weights = torch.full((len(dataset),), MOST_SAMPLING_WEIGHT, device=DEVICE)
    batches = DataLoader(
        _Batches(dataset),
        batch_size=None,
        sampler=_orders(sampling_weights, steps, batch),
        num_workers=max(cores - 1, 1),
        multiprocessing_context="fork",
        pin_memory=DEVICE == "cuda",
    )
    for step, (chosen, pictures, targets) in enumerate(batches, 1):
        network.zero_grad()
        what, where = _losses(network, dataset, pictures, targets)
        (what + where).mean().backward()
        optimiser.step(rate * min(step / WARM_UP_STEPS, 1, 1.4 * (1 - step / steps) + 0.005))
        seen = chosen.to(DEVICE, non_blocking=True)
        hardness = what.detach().clamp(LEAST_SAMPLING_WEIGHT, MOST_SAMPLING_WEIGHT)
        sampling_weights[seen] = (sampling_weights[seen] + hardness) / 2
        if (steps - step) % max(steps // REPORTS, 1) == 0:
            print(f"step {step} of {steps}: {_report(network, validation, batch)}", flush=True)
    return network.cpu()
