"""The baseline: the way that tutorials read dice and marbles. It answers as `umpire read` does, and is always sure.

For dice it finds pips as blobs and groups them by distance. For marbles it finds circles and names them by fixed
ranges of colour. Its numbers were tuned on the real photographs that docs/accuracy.md scores.
"""

import argparse
import json
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from vision.pictures import Floats, Picture

Answer = dict[str, Any]
DICE_VIEW_PX = 640
MARBLE_PX = 32
PIP_REACH = 3.8  # pip diameters
TOUCHING = 1.15  # marble diameters
HSV_RANGES = [  # the first that fits wins
    ("black", (0, 0, 0), (179, 255, 25)),
    ("white", (0, 0, 225), (179, 60, 255)),
    ("pink", (150, 40, 190), (179, 140, 255)),
    ("pink", (0, 40, 190), (8, 140, 255)),
    ("red", (170, 150, 45), (179, 255, 255)),
    ("red", (0, 150, 45), (5, 255, 255)),
    ("orange", (6, 150, 130), (17, 255, 255)),
    ("yellow", (18, 120, 100), (33, 255, 255)),
    ("green", (34, 90, 26), (90, 255, 255)),
    ("blue", (91, 110, 50), (125, 255, 255)),
    ("purple", (126, 50, 26), (179, 255, 255)),
    ("brown", (0, 50, 26), (17, 255, 70)),
]


def _clusters(points: Floats, reach: float) -> list[list[int]]:
    """Return the indexes of each group of points that steps no longer than `reach` join."""
    near = np.linalg.norm(points[:, None] - points, axis=2) <= reach
    group = np.arange(len(points))
    while not np.array_equal(group, joined := np.where(near, group, len(points)).min(axis=1)):
        group = joined
    return [np.flatnonzero(group == first).tolist() for first in np.unique(group)]


def _pip_finder() -> cv2.SimpleBlobDetector:
    wanted = cv2.SimpleBlobDetector.Params()
    wanted.minThreshold, wanted.maxThreshold, wanted.minRepeatability = 20, 230, 4
    wanted.minArea, wanted.maxArea, wanted.minDistBetweenBlobs = 18, 6400, 4
    wanted.minInertiaRatio, wanted.minConvexity, wanted.minCircularity = 0.6, 0.9, 0.8
    wanted.filterByCircularity, wanted.filterByColor = True, False
    return cv2.SimpleBlobDetector.create(wanted)


def dice(picture: Picture) -> Answer:
    scale = DICE_VIEW_PX / max(picture.shape)
    resampling = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=resampling)
    if not (blobs := _pip_finder().detect(cv2.medianBlur(cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX), 5))):
        return {"dice": []}
    pips = np.array([blob.pt for blob in blobs]) / scale
    faces = _clusters(pips, PIP_REACH * float(np.median([blob.size for blob in blobs])) / scale)
    found = [{"value": len(face), "x": pips[face, 0].mean(), "y": pips[face, 1].mean()} for face in faces]
    return {"dice": [die for die in found if die["value"] <= 6]}


def _colour(patch: Picture, colours: Sequence[str]) -> str | None:
    hsv = cv2.cvtColor(patch, cv2.COLOR_BGR2HSV)
    darkest = next((name for name in ("black", "brown", "purple") if name in colours), "black")
    votes, unnamed = dict.fromkeys(colours, 0), np.ones(hsv.shape[:2], bool)
    for name, low, high in HSV_RANGES:
        if (colour := darkest if name == "black" else name) in votes:
            inside = unnamed & (cv2.inRange(hsv, np.array(low), np.array(high)) > 0)
            votes[colour] += int(inside.sum())
            unnamed &= ~inside
    return max(votes, key=votes.__getitem__) if sum(votes.values()) > unnamed.size / 4 else None


def winner(chain: Sequence[str], players: Sequence[str]) -> str | None:
    most = max(map(chain.count, players))
    best = [player for player in players if chain.count(player) == most]
    return best[0] if len(best) == 1 else None


def marbles(picture: Picture, colours: Sequence[str], diameter: float, players: Sequence[str] = ()) -> Answer:
    scale = MARBLE_PX / diameter
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 5)
    circles = cv2.HoughCircles(grey, cv2.HOUGH_GRADIENT, 1.5, 24, param1=100, param2=22, minRadius=12, maxRadius=20)
    found: list[Answer] = []
    for x, y, radius in [] if circles is None else circles.reshape(-1, 3).tolist():
        middle = cv2.getRectSubPix(small, (int(radius), int(radius)), (x, y))
        if colour := _colour(np.asarray(middle, np.uint8), colours):
            found.append({"x": x / scale, "y": y / scale, "r": radius / scale, "colour": colour})
    groups = _clusters(np.array([(one["x"], one["y"]) for one in found]), TOUCHING * diameter) if found else []
    chains = [
        {"marbles": group, "winner": winner([found[index]["colour"] for index in group], players or colours)}
        for group in groups
        if len(group) >= 3
    ]
    return {"marbles": found, "chains": chains}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["read"])
    parser.add_argument("what", choices=["dice", "marbles"])
    parser.add_argument("pictures", nargs="+")
    parser.add_argument("--diameter", type=float, default=40)
    parser.add_argument("--colours", default="red,orange,yellow,green,blue,purple")
    parser.add_argument("--players")
    parser.add_argument("--empty", help="ignored")
    parser.add_argument("--with-colour", action="store_true", help="ignored")
    parser.add_argument("--json", action="store_true", help="ignored: it prints nothing else")
    args = parser.parse_args()
    colours, players = args.colours.split(","), (args.players or args.colours).split(",")
    for path in args.pictures:
        picture = np.asarray(cv2.imread(path), np.uint8)
        answer = dice(picture) if args.what == "dice" else marbles(picture, colours, args.diameter, players)
        print(json.dumps({"file": path, **answer, "sure": True}))


if __name__ == "__main__":
    main()
