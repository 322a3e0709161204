"""Counts the counters in a picture."""

import math

import cv2
import numpy as np

from vision.counters.reading import Counter, CounterReading
from vision.evidence import Doubt
from vision.masks import blobs, count
from vision.pictures import Picture, is_dark

LEAST_CHANGE = 25  # levels
SMALLEST = 0.006  # of the picture's long side: a radius
EXPLAINED = 0.7  # of a blob must lie within its counters


def read_counters(picture: Picture, empty: Picture | None = None) -> CounterReading:
    """`empty` is the same view before the counters were put in."""
    table = np.median(picture[::16, ::16], (0, 1)) if empty is None else cv2.blur(empty, (5, 5))
    differs = np.abs(cv2.blur(picture, (5, 5)).astype(np.int16) - table).max(2) > LEAST_CHANGE
    counters, confidence = [], 1.0
    for box, inside in blobs(differs):
        depth = cv2.distanceTransform(np.pad(inside, 1).view(np.uint8), cv2.DIST_L2, 5)
        least, area = max(SMALLEST * max(picture.shape), 0.7 * depth.max()), 0.0
        while (deepest := cv2.minMaxLoc(depth))[1] > least:
            _, radius, _, (x, y) = deepest
            counters.append(Counter(box.left + x - 1, box.top + y - 1, radius))
            cv2.circle(depth, (x, y), round(1.5 * radius), (0,), -1)
            area += math.pi * radius**2
        confidence *= 0.5 if 0 < area < EXPLAINED * count(inside) else 1
    return CounterReading(tuple(counters), confidence, Doubt.DARK if is_dark(picture) else None)
