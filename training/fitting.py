"""The training loop that all the networks share."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from vision.pictures import Floats

Batch = tuple[Floats, Floats]
RATE, DECAY, MOMENTUM, WARM_UP = 6e-3, 0.05, 0.9, 100
REPORT_EVERY = 250


def _orthogonalised(step: Tensor) -> Tensor:
    """Even out a step's singular values (the Muon method), which a small network learns faster from."""
    x = step.reshape(len(step), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.reshape(step.shape) * 0.2 * max(x.shape) ** 0.5


def fit(network: nn.Module, batches: Iterator[Batch], loss_of: Callable[[Tensor, Tensor], Tensor], steps: int) -> None:
    network.to(memory_format=torch.channels_last).train()
    kernels = {p: torch.zeros_like(p) for p in network.parameters() if p.shape[2:] == (3, 3)}
    others = torch.optim.Adam([p for p in network.parameters() if p not in kernels])
    recent = []
    for step, (inputs, targets) in zip(range(1, steps + 1), batches, strict=False):
        rate = RATE * min(step / WARM_UP, 1, 1.4 * (1 - step / steps) + 0.005)
        network.zero_grad()
        answers = network(torch.from_numpy(inputs).contiguous(memory_format=torch.channels_last))
        loss = loss_of(answers, torch.from_numpy(targets))
        loss.backward()
        others.param_groups[0]["lr"] = rate / 2
        others.step()
        with torch.no_grad():
            for kernel, velocity in kernels.items():
                velocity.mul_(MOMENTUM).add_(kernel.grad)
                kernel.mul_(1 - rate * DECAY).sub_(_orthogonalised(kernel.grad + MOMENTUM * velocity), alpha=rate)
        recent.append(loss.item())
        if step % REPORT_EVERY == 0:
            print(f"step {step} of {steps}: loss {np.mean(recent[-REPORT_EVERY:]):.4f}", flush=True)
