"""Prints Umpire's answers for sets of samples, or compares them with those that another machine printed."""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from device.cli.main import main as umpire

LEEWAY = {"x": 1.0, "y": 1.0, "r": 1.0, "confidence": 0.02}
"""Processors round sums differently. All else must be equal: values, colours, chains, times and sureness."""


def _command(label: dict[str, Any], file: str) -> list[str] | None:
    if "throws" in label:
        return ["watch", file, "--with-colour"] if label["throws"][0].get("colour") else ["watch", file]
    if "dice" in label:
        return ["read", "dice", file, "--with-colour"]
    if "counts" in label:
        return ["read", "marbles", file]
    if "cards" in label:
        return ["read", "cards", file]
    return ["replay", file] if "holdings" in label else None


def _answers(samples: Path, sets: list[str], most: int) -> Iterator[tuple[str, list[Any]]]:
    for listing in [samples / name / "labels.jsonl" for name in sets] or sorted(samples.glob("*/labels.jsonl")):
        labels = [json.loads(line) for line in listing.read_text("utf-8").splitlines()]
        for label in labels[:: -(-len(labels) // most)]:
            if command := _command(label, str(listing.parent / label["file"])):
                with redirect_stdout(printed := io.StringIO()):
                    umpire([*command, "--json"])
                lines = [{**json.loads(line), "file": None} for line in printed.getvalue().splitlines()]
                yield f"{listing.parent.name}/{label['file']}", lines


def _agree(ours: Any, theirs: Any, key: str = "") -> bool:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(_agree(ours[name], theirs[name], name) for name in ours)
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(_agree, ours, theirs))
    return bool(abs(ours - theirs) <= LEEWAY[key] if key in LEEWAY else ours == theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder of labelled sets")
    parser.add_argument("sets", nargs="*", help="those to read, if not all")
    parser.add_argument("--most", type=int, default=9999, help="files from each set, evenly spaced")
    parser.add_argument("--against", type=Path, help="what this printed on the other machine")
    args = parser.parse_args()
    if not args.against:
        for answer in _answers(args.samples, args.sets, args.most):
            print(json.dumps(answer))
        return 0
    theirs, agreed = dict(map(json.loads, args.against.read_text().splitlines())), 0
    for name, ours in _answers(args.samples, args.sets, args.most):
        if _agree(ours, theirs[name]):
            agreed += 1
        else:
            print(f"{name} differs:\n  here  {ours}\n  there {theirs[name]}", flush=True)
    print(f"The answers agree for {agreed} of {len(theirs)} files.")
    return int(not theirs or agreed < len(theirs))


if __name__ == "__main__":
    sys.exit(main())
