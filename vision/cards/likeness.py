"""Tells whether two looks are of one and the same card, and whether it has moved."""

from enum import IntEnum, auto

import cv2
import numpy as np

from vision.cards.card import Card
from vision.cards.outline import Corners, face_corners, width_of
from vision.cards.prints import INSET, Print, print_of
from vision.masks import count
from vision.pictures import Floats, Mask

LEAST_MOVE = 0.025  # card widths; the corners of a card at rest wander by less
NEARBY = 0.15  # card widths; this near, two prints are first compared without aligning them
LEAST_CORRELATION = 0.6  # at half size, below which two prints are of different cards
MOST_SHIFT = 9  # pixels at half size, by which two outlines of one card may differ
TEMPLATE_RIM = 4  # pixels at half size that are left out in finding that shift
INKED = 0.2  # the share of full black above which a pixel is ink
OTHER_INK = 0.25  # the share of the card's darkest ink by which two pixels differ
DEFOCUS_SIGMAS = (0.7, 1.1)  # pixels, by which one print may be more blurred than the other
MOST_OTHER_PX = 20  # pixels by which two looks at one card may differ; a heart is much like a diamond
MOST_OTHER_WRITTEN_PX = 80  # more may differ on a card with a word, since no two are written alike
IN_DOUBT = 2.5  # within this factor of those limits, a match is uncertain
COUNTER_PX = 35  # the side of the square that a counter on the card may hide
CLOSEST = 2  # of many cards, only so many are compared in full
_ECC_CRITERIA = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 2e-3)


class Match(IntEnum):
    OTHER = auto()
    PERHAPS = auto()
    MOVED = auto()
    UNMOVED = auto()


def _shift_between(old: Floats, new: Floats) -> Floats:
    """On a pile an outline may take in part of another card. Pips repeat, so the smaller shift is preferred."""
    fits = cv2.matchTemplate(
        np.pad(new, MOST_SHIFT - TEMPLATE_RIM),
        old[TEMPLATE_RIM:-TEMPLATE_RIM, TEMPLATE_RIM:-TEMPLATE_RIM],
        cv2.TM_CCOEFF_NORMED,
    )
    distances = ((np.indices(fits.shape) - MOST_SHIFT) ** 2).sum(0)
    return np.array(cv2.minMaxLoc(fits - distances / 1000)[3], np.float32) - MOST_SHIFT


def _warp_between(old: Print, new: Print) -> Floats | None:
    """Align two prints, first at half their size. Return None if they are too unlike."""
    warp, inks = np.eye(3, dtype=np.float32), [each.ink * each.in_sight for each in (old, new)]
    halves = [np.asarray(cv2.pyrDown(ink), np.float32) for ink in inks]
    warp[:2, 2] = _shift_between(*halves)
    try:  # OpenCV refines `warp` in place
        correlation, _ = cv2.findTransformECC(halves[0], halves[1], warp[:2], cv2.MOTION_AFFINE, _ECC_CRITERIA)
        if correlation < LEAST_CORRELATION:
            return None
        warp[:2, 2] *= 2
        cv2.findTransformECC(
            inks[0], inks[1], warp, cv2.MOTION_HOMOGRAPHY, _ECC_CRITERIA, new.in_sight.view(np.uint8), 3
        )
    except cv2.error:  # how OpenCV says that they have nothing in common
        return None
    return warp


def _differences(old: Print, new: Print, warp: Floats) -> Mask:
    """Return where the ink differs, once the two looks are equally dark and equally sharp."""
    layers, flags = np.dstack([new.ink, new.in_sight]).astype(np.float32), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    moved, moved_in_sight = cv2.split(cv2.warpPerspective(layers, warp, old.ink.shape[::-1], flags=flags))
    in_sight = np.isclose(moved_in_sight, 1) & old.in_sight
    if not (in_both := in_sight & (old.ink > INKED) & (moved > INKED)).any():
        return np.ones_like(in_sight)
    inks = old.ink, moved * (old.ink[in_both].sum() / moved[in_both].sum())
    # Either look may be the more blurred, so each is blurred in turn, and the smallest residual is kept.
    softened = (cv2.GaussianBlur(a, (0, 0), by) - b for a, b in (inks, inks[::-1]) for by in DEFOCUS_SIGMAS)
    least = min((each * in_sight for each in (inks[0] - inks[1], *softened)), key=cv2.norm)
    return np.asarray(np.abs(least) > OTHER_INK * old.ink[in_both].max())


def _has_moved(before: Corners, now: Corners) -> bool:
    return bool(np.linalg.norm(now - before, axis=1).mean() > LEAST_MOVE * width_of(before))


def _but_for_a_counter(differs: Mask) -> float:
    """Count the differences outside the one place that has most."""
    nearby = cv2.blur(differs.astype(np.float32), (COUNTER_PX,) * 2, borderType=cv2.BORDER_CONSTANT)
    return count(differs) - float(nearby.max()) * COUNTER_PX**2


def _match(old: Print, new: Print, is_written: bool) -> Match:
    """Count the pixels whose ink differs.

    A new card hardly ever lands exactly on the last. So if the outline has not moved, one small patch of difference is
    put down to a playing piece that lies on the card.
    """
    most = MOST_OTHER_WRITTEN_PX if is_written else MOST_OTHER_PX
    if np.abs(new.corners - old.corners).max() < NEARBY * width_of(old.corners):
        as_it_lay = _differences(old, new, np.linalg.inv(new.to_picture) @ old.to_picture)
        if _but_for_a_counter(as_it_lay) <= most / IN_DOUBT:
            return Match.UNMOVED
    if (warp := _warp_between(old, new)) is None:
        return Match.OTHER
    differs = _differences(old, new, warp)
    has_moved = _has_moved(
        old.corners, cv2.perspectiveTransform(face_corners()[None] - INSET, new.to_picture @ warp)[0]
    )
    if (other := count(differs) if has_moved else _but_for_a_counter(differs)) <= most:
        return Match.MOVED if has_moved else Match.UNMOVED
    is_near = other <= IN_DOUBT * most or (is_written and _but_for_a_counter(differs) <= most)
    return Match.PERHAPS if is_near else Match.OTHER


def match(old: Card, new: Card) -> Match:
    if old.mark != new.mark:
        return Match.OTHER
    if old.mark is not None:
        return Match.MOVED if _has_moved(old.corners, new.corners) else Match.UNMOVED
    before, now, is_written = print_of(old), print_of(new), old.is_written or new.is_written
    if np.linalg.norm(now.corners[0] - before.corners[0]) > np.linalg.norm(now.corners[2] - before.corners[0]):
        now = now.turned()
    how = _match(before, now, is_written)
    return how if how >= Match.MOVED else max(how, _match(before, now.turned(), is_written))


def _resemblance(first: Card, second: Card) -> float:
    """Return a quick, rough correlation of two faces, either way up."""
    if first.mark is not None:
        return float(first.mark == second.mark)
    a, b = (cv2.pyrDown(cv2.pyrDown(card.face[INSET:-INSET, INSET:-INSET, 1])) for card in (first, second))
    ways_up = (b, cv2.flip(b, -1))
    return max(float(cv2.matchTemplate(a, each[2:-2, 2:-2], cv2.TM_CCOEFF_NORMED).max()) for each in ways_up)


def find_among(others: list[Card], card: Card) -> tuple[Card, Match] | None:
    """Return the one that is surely the same card."""
    closest = sorted(others, key=lambda other: -_resemblance(other, card))[:CLOSEST]
    matches = ((other, match(other, card)) for other in closest)
    return next(((other, how) for other, how in matches if how >= Match.MOVED), None)
