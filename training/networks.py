"""The layers of the networks. They use only what OpenCV 4.6 can run."""

import itertools
from pathlib import Path

import torch
from torch import Tensor, nn


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


def finder(widths: tuple[int, int, int], depth: int, answers: int = 4, planes: int = 3) -> nn.Module:
    """For each cell of 8 pixels: the logit of a piece there, its centre, its size and any more of its pose."""
    first, second, third = widths
    head = nn.Conv2d(third, answers, 1)
    head.weight.data *= 0.1
    head.bias.data = torch.tensor([-4.0] + [0.0] * (answers - 1))
    stem = [_layer(planes, first, 2), _layer(first, second, 2), _layer(second, third, 2)]
    return nn.Sequential(*stem, *(_Residual(third) for _ in range(depth)), head)


def checker(pixels: int, widths: tuple[int, int, int, int], answers: int) -> nn.Module:
    """For one close crop: what kind of piece it shows, and the pose of that piece."""
    first, second, third, last = widths
    return nn.Sequential(
        _layer(3, first, 2),
        _layer(first, second, 2),
        _Residual(second),
        _layer(second, third, 2),
        _Residual(third),
        _layer(third, third, 2),
        nn.Conv2d(third, last, pixels // 16, bias=False),
        nn.BatchNorm2d(last),
        nn.ReLU(True),
        nn.Conv2d(last, answers, 1),
    )


def pooling(widths: tuple[int, int, int, int], answers: int) -> nn.Module:
    """For one crop: what it shows, wherever in the crop that is."""
    first, *later = widths
    stages = [(_layer(before, width, 2), _Residual(width)) for before, width in zip(widths, later, strict=False)]
    head = [nn.Conv2d(later[-1], 192, 1, bias=False), nn.BatchNorm2d(192), nn.ReLU(True), nn.AdaptiveAvgPool2d(1)]
    return nn.Sequential(_layer(3, first, 2), *itertools.chain(*stages), *head, nn.Conv2d(192, answers, 1))


def export(network: nn.Module, path: Path) -> None:
    free = {"picture": {0: "count", 2: "height", 3: "width"}}
    example = (torch.zeros(1, next(network.parameters()).shape[1], 64, 64),)
    torch.onnx.export(
        network.eval(), example, path, input_names=["picture"], dynamic_axes=free, opset_version=11, dynamo=False
    )
