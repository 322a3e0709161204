"""Random changes of colour and sharpness that make one scene serve many times. Each takes a whole batch."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from vision.networks import NOISE, SHADOW_OFFSET


def _normal(pictures: Tensor, spread: float, channels: int = 1) -> Tensor:
    """Return a random number for each picture, or for each of its channels."""
    return spread * torch.randn(len(pictures), channels, 1, 1, device=pictures.device)


def _uniform(pictures: Tensor, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(len(pictures), 1, 1, 1, device=pictures.device)


def _sometimes(pictures: Tensor, chance: float) -> Tensor:
    return _uniform(pictures, 0, 1) < chance


def _recoloured(pictures: Tensor) -> Tensor:
    grey = pictures.mean(1, keepdim=True)
    chroma = pictures - grey
    quarter_turned = (chroma.roll(1, 1) - chroma.roll(-1, 1)) / math.sqrt(3)
    hue_shift = _uniform(pictures, 0, math.tau) * _sometimes(pictures, 0.3)
    saturation = _normal(pictures, 0.15).exp() * _sometimes(pictures, 0.96)
    shifted = grey + saturation * (hue_shift.cos() * chroma + hue_shift.sin() * quarter_turned)
    gamma, gain = _normal(pictures, 0.2).exp(), (_normal(pictures, 0.12) + _normal(pictures, 0.05, 3)).exp()
    return 255 * gain * (shifted / 255).clamp(0, 1) ** gamma


def _roughened(pictures: Tensor) -> Tensor:
    """Now and then soften, sharpen or speckle."""
    soft = functional.avg_pool2d(pictures, 3, 1, 1, count_include_pad=False)
    softening = _uniform(pictures, -1, 1) * _sometimes(pictures, 0.25)
    grain = torch.randn_like(pictures) * (_uniform(pictures, 1, 5) * _sometimes(pictures, 0.1))
    return pictures + softening * (soft - pictures) + grain


def _augmented(pictures: Tensor) -> Tensor:
    return _roughened(_recoloured(pictures)).clamp(0, 255)


def finder_inputs(pictures: Tensor) -> Tensor:
    """Augment, and then do as `vision.networks.finder_input` does. A large picture's parts differ in brightness."""
    logarithms = (_augmented(pictures) + SHADOW_OFFSET).log()
    return logarithms - logarithms.mean((1, 2, 3), keepdim=True) + _normal(pictures, 0.3)


def crop_inputs(pictures: Tensor) -> Tensor:
    """Augment, and then do as `vision.networks.standardised` does."""
    crops = _augmented(pictures)
    spread = crops.std((2, 3), keepdim=True).mean(1, keepdim=True)
    return (crops - crops.mean((1, 2, 3), keepdim=True)) / (spread + NOISE)
