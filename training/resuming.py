"""Loads an exported network back into PyTorch, so that training can go on from it."""

from functools import partial
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

KERNEL_RMS = 0.1  # of a trained kernel's weights; the optimiser's steps are of a size to suit that


def _undo_the_norm(scale: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Set a batch norm so that, on this batch, it only scales each channel and adds a bias."""
    norm.weight.copy_(scale * inputs[0].std((0, 2, 3)))
    norm.bias.copy_(scale * inputs[0].mean((0, 2, 3)) + bias)


@torch.no_grad()
def restore(network: nn.Module, path: Path, inputs: Tensor) -> None:
    """Exporting folds each batch norm into its convolution. A batch of inputs is needed to part them again."""
    graph = onnx.load(path).graph
    arrays = {array.name: torch.tensor(numpy_helper.to_array(array)) for array in graph.initializer}
    *folded, head = ([arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    *convolutions, last = (layer for layer in network.modules() if isinstance(layer, nn.Conv2d))
    norms = (layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d))
    last.load_state_dict({"weight": head[0], "bias": head[1]})
    hooks = []
    for convolution, norm, (kernels, bias) in zip(convolutions, norms, folded, strict=True):
        scale = kernels.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / KERNEL_RMS
        convolution.weight.copy_(kernels / scale.view(-1, 1, 1, 1))
        hooks.append(norm.register_forward_pre_hook(partial(_undo_the_norm, scale, bias)))
    network.train()(inputs)
    for hook in hooks:
        hook.remove()
