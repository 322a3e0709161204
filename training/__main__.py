"""Train the networks and write them to vision/models: python -m training --photographs FOLDER."""

import argparse
from pathlib import Path

import cv2
import torch

from training.recipes import RECIPES, Run, train

parser = argparse.ArgumentParser(description=__doc__)
dice = [name for name, recipe in RECIPES.items() if recipe.pieces == "dice"]
parser.add_argument("--only", nargs="+", choices=RECIPES, default=dice, help="default: the three dice networks")
parser.add_argument("--photographs", type=Path, help="a folder of photographs of dice, with a boxes.jsonl")
parser.add_argument("--work", type=Path, default=Path("build/scenes"), help="where the generated scenes are kept")
parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "vision" / "models")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--share", type=float, default=1, help="of the full number of scenes and steps, for a trial")
args = parser.parse_args()
# One thread makes a run repeatable.
torch.set_num_threads(1)
cv2.setNumThreads(1)
args.out.mkdir(parents=True, exist_ok=True)
for name in args.only:
    print(name, flush=True)
    train(name, Run(args.work, args.out, args.photographs, args.seed, args.share))
