"""The training command, on a handful of scenes. What it writes must be what the readers can run."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision import networks

CHECKOUT = Path(__file__).parents[2]
SHIPPED = {path.stem: 64 for path in (CHECKOUT / "vision" / "models").glob("*.onnx")}
SHIPPED |= {"dice-aimer": 32, "dice-faces": 48, "marble-check": 32}  # the side of a crop
pytestmark = pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="it needs: pip install '.[train]'")


def test_a_tiny_run_writes_networks_that_answer_in_the_form_of_the_shipped_ones(tmp_path):
    command = [
        sys.executable,
        "-m",
        "training",
        "--share",
        "0.0001",
        "--cores",
        "1",
        "--work",
        tmp_path,
        "--out",
        tmp_path,
    ]
    run = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    if "Training needs Debian's" in run.stderr:
        pytest.skip(run.stderr.strip())
    assert run.returncode == 0, run.stderr
    for name, pixels in SHIPPED.items():
        crops = np.random.default_rng(0).normal(size=(2, 3, pixels, pixels)).astype(np.float32)
        (network := cv2.dnn.readNetFromONNX(str(tmp_path / f"{name}.onnx"))).setInput(crops)
        answers = network.forward()
        assert answers.shape == networks.run(name, crops).shape
        assert np.isfinite(answers).all() and not np.allclose(*answers)


def test_a_network_that_is_restored_answers_as_its_file_does():
    import torch

    from training.recipes import RECIPES
    from training.resuming import restore

    crops = np.random.default_rng(0).normal(size=(512, 3, 32, 32)).astype(np.float32)
    network = RECIPES["dice-aimer"].network()
    restore(network, CHECKOUT / "vision" / "models" / "dice-aimer.onnx", torch.from_numpy(crops))
    answers = network(torch.from_numpy(crops)).detach().numpy()
    np.testing.assert_allclose(answers, networks.run("dice-aimer", crops), atol=0.1)
