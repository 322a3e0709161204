"""Train every network and write it to vision/models: python -m training --photographs FOLDER."""

import argparse
import os
from pathlib import Path

import cv2
import torch

from training.fitting import DEVICE
from training.recipes import RECIPES, Run, train

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", nargs="+", choices=RECIPES, default=list(RECIPES), help="default: all of them")
parser.add_argument("--photographs", type=Path, help="a folder of photographs of dice, with a boxes.jsonl")
parser.add_argument("--work", type=Path, default=Path("build/scenes"), help="where the generated scenes are kept")
parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "vision" / "models")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--share", type=float, default=1, help="of the full number of scenes and steps, for a trial")
parser.add_argument("--cores", type=int, default=os.cpu_count(), help="default: all of them")
parser.add_argument("--resume", action="store_true", help="go on from the networks that are in --out")
args = parser.parse_args()
torch.set_num_threads(args.cores if DEVICE == "cpu" else 1)
torch.set_flush_denormal(True)
torch.backends.cudnn.benchmark = True
cv2.setNumThreads(0)  # scenes and batches are made by forked processes, which OpenCV's threads do not survive
args.out.mkdir(parents=True, exist_ok=True)
for name in args.only:
    print(name, flush=True)
    train(name, Run(args.work, args.out, args.photographs, args.seed, args.share, args.cores), args.resume)
