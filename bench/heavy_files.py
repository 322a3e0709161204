"""The peak memory and the time of commands that are given the largest, oddest and most broken files."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import ExifTags, Image

from device.files.pictures import MOST_MEGAPIXELS
from device.files.text import LARGEST_TEXT
from device.virtual.drawing import Ball, Cube, cloth, photograph
from vision.pictures import as_jpeg

PHONE = (8160, 6120)  # pixels: 50 megapixels
LARGEST = (9232, MOST_MEGAPIXELS * 1_000_000 // 9232)
TURN_CLOCKWISE = 6  # an EXIF orientation
GATHER = '{"format": 1, "game": "gather", "players": ["A", "B"]}\n'
# The command reports its own peak: a child's resource usage would include this process's size at the fork.
MEASURED = """import sys
from device.cli.main import main
main(sys.argv[1:])
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])"""


def scene(size: tuple[int, int]) -> Any:
    balls = [Ball(500 + 30 * i, 300, colour) for i, colour in enumerate(("red", "red", "blue"))]
    return cv2.resize(photograph(cloth(), [Cube(300, 200, 20, 5), *balls]), size)


def saving(draw: Callable[[], Any], *settings: int) -> Callable[[Path], object]:
    return lambda path: cv2.imwrite(str(path), draw(), settings)


def save_turned(picture: Any, path: Path) -> None:
    """Save a picture on its side, with the note by which a phone says so. A PNG gets an alpha channel too."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = TURN_CLOCKWISE
    on_side = cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE)
    pixels = cv2.cvtColor(on_side, cv2.COLOR_BGR2RGBA if path.suffix == ".png" else cv2.COLOR_BGR2RGB)
    Image.fromarray(pixels).save(path, exif=exif, quality=90, compress_level=1, method=0)


PICTURES: dict[str, Callable[[Path], object]] = {
    "plain.jpg": saving(lambda: scene((1280, 960))),
    "50-megapixels-turned.jpg": lambda path: save_turned(scene(PHONE), path),
    "largest-progressive.jpg": saving(lambda: scene(LARGEST), cv2.IMWRITE_JPEG_PROGRESSIVE, 1),
    "largest-alpha-turned.png": lambda path: save_turned(scene(LARGEST), path),
    "largest-16-bit.png": saving(lambda: scene(LARGEST).astype(np.uint16) * 257),
    "largest-16-bit-grey.png": saving(lambda: scene(LARGEST)[..., 1].astype(np.uint16) * 257),
    "largest.tiff": saving(lambda: scene(LARGEST)),
    "largest-turned.webp": lambda path: save_turned(scene(LARGEST), path),
    "panorama.png": saving(lambda: np.tile(scene((960, 720)), (1, 40, 1))),
    "longest.png": saving(lambda: np.tile(scene((960, 720)), (1, 33, 1))),
    "one-row.png": saving(lambda: np.zeros((1, 30_000, 3), np.uint8)),
    "too-large.png": saving(lambda: np.zeros((20_000, 20_000), np.uint8)),
    "cut-short.jpg": lambda path: path.write_bytes(as_jpeg(scene(PHONE))[:1_000_000]),
}
RECORDS: dict[str, Callable[[], str]] = {
    "longest.jsonl": lambda: GATHER + '{"type":"throw","number":1}\n' * (LARGEST_TEXT // 29),
    "blank-lines.jsonl": lambda: "\n" * LARGEST_TEXT,
    "one-line.jsonl": lambda: GATHER + "[" * (LARGEST_TEXT // 2),
    "too-large.jsonl": lambda: GATHER * (LARGEST_TEXT // 10),
}


def calls(folder: Path) -> Iterator[list[str]]:
    for name, save in PICTURES.items():
        save(folder / name)
        yield from (["read", pieces, name] for pieces in ("dice", "marbles"))
        if name.startswith("largest"):
            yield ["read", "dice", name, name, "--with-colour", "--empty", name, "--annotate", "marked"]
    yield ["read", "marbles", "largest.tiff", "--diameter", "8"]
    yield ["watch", "largest-progressive.jpg"]
    for name, text in RECORDS.items():
        (folder / name).write_text(text())
        yield ["replay", name]
    if shutil.which("ffmpeg"):
        source = ["-f", "lavfi", "-i", "testsrc=size=7680x4320:duration=1:rate=10"]
        subprocess.run(["ffmpeg", "-v", "error", *source, "-preset", "ultrafast", folder / "8k.mp4"], check=True)
        yield ["watch", "8k.mp4"]


def outcome(lines: list[str]) -> str:
    answer = json.loads(lines[0]) if lines else {}
    return str(answer.get("error") or {key: len(answer[key]) for key in ("dice", "marbles") if key in answer})


def measure(words: list[str], folder: Path) -> tuple[float, float, str]:
    """Return a command's peak megabytes, its seconds, and what it answered."""
    started, command = time.perf_counter(), [sys.executable, "-c", MEASURED, *words, "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        return 0, 0, f"CRASHED: {done.stderr.strip()[-200:]}"
    *lines, kilobytes = done.stdout.splitlines()
    return int(kilobytes) * 1024 / 1e6, time.perf_counter() - started, outcome(lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        plain = None
        for call in calls(Path(scratch)):
            megabytes, seconds, answer = measure(call, Path(scratch))
            plain = plain or (megabytes, seconds)
            costs = f"{megabytes:5.0f} MB ({megabytes / plain[0]:4.1f}x) {seconds:5.1f} s ({seconds / plain[1]:4.1f}x)"
            print(costs, " ".join(call), "->", answer, flush=True)
