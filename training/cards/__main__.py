"""Train the card networks and write them to vision/models: python -m training.cards PART."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from training import networks
from training.cards.lessons import AimerLessons, FinderLessons, ReaderLessons
from training.cards.material import HELD_OUT, LEARNT
from training.cards.scenes import whole_scene
from training.cards.table import Stock
from training.fitting import Lessons, fit
from vision.cards.face import QUESTIONS, READER
from vision.cards.finding import AIM_PX, AIMER, FINDER

FACES, SCENES, CLOSE_UPS, VALIDATION = 8_000, 17_000, 50_000, 500
RENEWAL = 0.2
STEPS = {FINDER: 7_000, AIMER: 9_000, READER: 20_000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("outlines", "reader"), help="the finder with the aimer, or the reader")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "vision" / "models")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the full number of scenes and steps, for a trial")
    parser.add_argument("--checkpoints", type=Path, help="a folder to keep each network in, and to go on from")
    parser.add_argument("--bfloat16", action="store_true", help="quicker by a third, on a processor that has it")
    args = parser.parse_args()
    torch.set_num_threads(1)  # which makes a run repeatable
    cv2.setNumThreads(1)
    args.out.mkdir(parents=True, exist_ok=True)

    def train(name: str, network: nn.Module, lessons: Lessons, validation: Lessons) -> nn.Module:
        print(name, flush=True)
        steps = max(round(STEPS[name] * args.share), 1)
        checkpoint = args.checkpoints and args.checkpoints / f"{name}.pt"
        if checkpoint and checkpoint.exists():
            network.load_state_dict(torch.load(checkpoint))
        with torch.autocast("cpu", enabled=args.bfloat16, cache_enabled=False):
            best = fit(network, lessons, {"held out": validation}, steps, np.random.default_rng(args.seed))
        if checkpoint:
            torch.save(best.state_dict(), checkpoint)
        networks.export(best, args.out / f"{name}.onnx", AIM_PX)
        return best

    rng = np.random.default_rng(args.seed)
    faces, validation = (max(round(count * args.share), 100) for count in (FACES, VALIDATION))
    stock, unseen = Stock(rng, LEARNT, faces), Stock(rng, HELD_OUT, validation)
    if args.part == "outlines":
        torch.manual_seed(args.seed)
        scenes = [whole_scene(rng, stock) for _ in range(round(SCENES * args.share))]
        held_out = [whole_scene(rng, unseen) for _ in range(validation)]
        finder = train(FINDER, networks.finder(16, 32, 48, 4, 6), FinderLessons(scenes), FinderLessons(held_out))
        aimer = networks.checker(AIM_PX, (16, 32, 64, 48), 1, 9)
        train(AIMER, aimer, AimerLessons(scenes, finder), AimerLessons(held_out, finder))
    else:
        torch.manual_seed(args.seed)
        reader = networks.pooling((16, 32, 64, 96), sum(map(len, QUESTIONS)))
        rng = np.random.default_rng([args.seed, 1])
        lessons = ReaderLessons(rng, stock, round(CLOSE_UPS * args.share), RENEWAL)
        train(READER, reader, lessons, ReaderLessons(rng, unseen, 2 * validation))


if __name__ == "__main__":
    main()
