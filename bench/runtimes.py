"""Times the dice networks under cv2.dnn, ONNX Runtime and ncnn, on one thread. It needs the `runtimes` extra."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import ncnn
import numpy as np
import onnxruntime

from bench.timing import report, seconds
from vision import networks
from vision.pictures import Floats

MODELS = Path(networks.__file__).parent / "models"
WORK = (
    ("dice-finder", (1, 3, 360, 480)),
    ("dice-finder", (1, 3, 64, 64)),
    ("dice-aimer", (6, 3, 32, 32)),
    ("dice-faces", (2, 3, 48, 48)),
)
Runner = Callable[[Floats], Floats]


def with_onnx_runtime(model: Path) -> Runner:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    return lambda batch: np.asarray(session.run(None, {"picture": batch})[0])


def with_ncnn(model: Path, shape: tuple[int, ...]) -> Runner:
    network = ncnn.Net()
    network.opt.num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(model, Path(folder, "model.onnx"))
        convert = [str(Path(sys.executable).with_name("pnnx")), "model.onnx", f"inputshape={[1, *shape[1:]]}", "fp16=0"]
        subprocess.run([word.replace(" ", "") for word in convert], cwd=folder, check=True, capture_output=True)
        network.load_param(f"{folder}/model.ncnn.param")
        network.load_model(f"{folder}/model.ncnn.bin")

    def one(picture: Floats) -> Floats:
        with network.create_extractor() as extractor:
            extractor.input("in0", ncnn.Mat(picture))
            return np.array(extractor.extract("out0")[1])

    return lambda batch: np.stack([one(picture) for picture in batch])


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for name, shape in WORK:
        batch, path = np.random.default_rng(0).standard_normal(shape, np.float32), MODELS / f"{name}.onnx"
        expected = networks.run(name, batch)
        for runtime, run in (("ONNX Runtime", with_onnx_runtime(path)), ("ncnn", with_ncnn(path, shape))):
            assert np.allclose(run(batch).ravel(), expected.ravel(), atol=0.01), f"{runtime} disagrees"
            times = (seconds(partial(work, batch), 60) for work in (run, partial(networks.run, name)))
            report(f"{name} on {shape} under {runtime}", next(times), next(times), "cv2.dnn")
