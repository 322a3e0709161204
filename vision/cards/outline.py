"""Where a card lies, and the card cut out and laid straight."""

import math

import cv2
import numpy as np

from vision.networks import Spot
from vision.pictures import Box, Floats, Picture

Corners = Floats
"""Four rows of x and y, clockwise. The first two are the ends of a short side."""
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32) / 2
LENGTH = 1.45  # the aspect ratio of a usual card
FACE_PX = (80, 112)  # a straightened card, with its margin
MARGIN_PX = 5  # the table that shows around a straightened card
PAPER = 0.85  # the quantile of a card's pixels that is taken as its white


def sides(corners: Corners) -> tuple[Floats, Floats]:
    """Return the way across a card and the way down it."""
    across, down = SQUARE.T @ corners
    return across, down


def upright(corners: Corners) -> Corners:
    """Start the corners at a short side."""
    across, down = sides(corners)
    return np.roll(corners, 1, 0) if math.hypot(*across) > math.hypot(*down) else corners


def width_of(corners: Corners) -> float:
    """Go by the area, which a slanting view changes least."""
    return math.sqrt(cv2.contourArea(corners.astype(np.float32)) / LENGTH)


def bounds_of(corners: Corners) -> Box:
    return Box(*np.rint([*corners.min(0), *corners.max(0)]).astype(int).tolist())


def spot_of(corners: Corners, log_odds: float = 0.0) -> Spot:
    (x, y), (across, down) = corners.mean(0).tolist(), sides(corners)
    angle = math.atan2(across[1] - down[0], across[0] + down[1])  # the mean of how both sides are turned
    return Spot(x, y, width_of(corners), log_odds, angle)


def overlap_share(first: Corners, second: Corners) -> float:
    """Return the share of the smaller card that the two have in common."""
    hulls = [cv2.convexHull(corners.astype(np.float32)) for corners in (first, second)]
    return float(cv2.intersectConvexConvex(hulls[0], hulls[1])[0] / max(min(map(cv2.contourArea, hulls)), 1))


def face_corners(size: tuple[int, int] = FACE_PX, margin: float = MARGIN_PX) -> Corners:
    return np.asarray(SQUARE * (np.array(size) - 2 * margin) + (np.array(size) - 1) / 2, np.float32)


def straightened(
    picture: Picture, corners: Corners, size: tuple[int, int] = FACE_PX, margin: float = MARGIN_PX
) -> Picture:
    finer = min(max(round(width_of(corners) / size[0]), 1), 4)  # or thin strokes would fall between the samples
    large = (size[0] * finer, size[1] * finer)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), face_corners(large, margin * finer))
    face = cv2.warpPerspective(picture, warp, large, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(face, size, interpolation=cv2.INTER_AREA), np.uint8)


def on_white(face: Picture) -> Floats:
    """Undo the lamp's colour and strength, so that the paper of a straightened card is 1 in each channel."""
    within = np.sort(face[MARGIN_PX + 2 : -MARGIN_PX - 2 : 3, MARGIN_PX + 2 : -MARGIN_PX - 2 : 3].reshape(-1, 3), 0)
    paper = within[int(PAPER * len(within))].astype(np.float32) + 4  # or a black card would divide by zero
    return np.asarray(cv2.transform(face.astype(np.float32), np.diag(1 / paper)), np.float32)
