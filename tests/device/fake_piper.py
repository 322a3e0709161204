"""Behaves as `python -m piper --output-dir` does, and notes each line beside the voice. Its sound is the line."""

import argparse
import logging
import sys
import time
import wave
from pathlib import Path

parser = argparse.ArgumentParser()
for flag in ("--model", "--output-dir"):
    parser.add_argument(flag, type=Path)
args = parser.parse_known_args()[0]
logging.basicConfig(level=logging.INFO)
if not args.model.read_bytes():
    raise ValueError("not a voice")
for line in map(str.strip, sys.stdin):
    with args.model.with_suffix(".said").open("a", encoding="utf-8") as said:
        print(line, file=said)
    with wave.open(str(path := args.output_dir / f"{time.monotonic_ns()}.wav"), "wb") as file:
        file.setparams((1, 1, 22050, 0, "NONE", ""))
        file.writeframes(line.encode())
    logging.getLogger("__main__").info("Wrote %s", path)
