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
    for name, pixels in (("dice-finder", 64), ("dice-aimer", 32), ("dice-faces", 48)):
        crops = np.random.default_rng(0).normal(size=(2, 3, pixels, pixels)).astype(np.float32)
        (network := cv2.dnn.readNetFromONNX(str(tmp_path / f"{name}.onnx"))).setInput(crops)
        answers = network.forward()
        assert answers.shape[2:] == networks.run(name, crops).shape[2:]
        assert np.isfinite(answers).all() and not np.allclose(*answers)
