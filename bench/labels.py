"""A folder of labelled pictures, videos or records. docs/measuring.md has the format."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from device.files.text import read_lines
from device.problem import Problem

Label = dict[str, Any]
OWN_SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
KINDS = {
    "dice": "dice",
    "cards": "cards",
    "counts": "marbles",
    "count": "counters",
    "throws": "throws",
    "showers": "showers",
}
"""What a folder holds, by the key that its labels have."""


def _label(line: str, folder: Path) -> Label:
    try:
        label = json.loads(line)
    except ValueError as error:
        raise Problem(f"it is not JSON ({error})") from None
    if not isinstance(label, dict) or not isinstance(label.get("file"), str):
        raise Problem('it must be an object with a "file"')
    if not (folder / label["file"]).is_file():
        raise Problem(f"{label['file']} is not in the folder")
    return label


def labels_in(folder: Path) -> list[Label]:
    where, labels = f"{folder / 'labels.jsonl'}", []
    try:
        for number, line in read_lines(folder / "labels.jsonl"):
            where = f"{folder / 'labels.jsonl'}, line {number}"
            labels.append(_label(line, folder))
    except Problem as problem:
        raise Problem(f"{where}: {problem}") from None
    if not labels:
        raise Problem(f"{where}: it has no labels")
    return labels


def kind_of(labels: Sequence[Label]) -> str:
    return next((kind for key, kind in KINDS.items() if key in labels[0]), "records")
