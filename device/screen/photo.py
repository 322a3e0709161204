"""Draws a photo of the table, with its marbles marked and its chains outlined, or a QR code in its place."""

import math
from functools import lru_cache

import cv2
import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from device.flows.view import Code, Outline, Photo
from device.screen.canvas import Canvas
from device.screen.emblems import draw_emblem
from device.screen.rects import cut, inset, square
from device.screen.shapes import Point
from device.screen.theme import INK, PAINTS, SHAPES, WHITE, ink_on
from vision.pictures import Box, Picture, scaled

MARGIN = 3.5  # a cropped photo shows so many marble radii around every marble
CLOSEST = 9  # it shows so many around the first, so that a lone marble can be found on the real table
OUTLINE = 1.3  # marble radii; the outlines of touching marbles then run into one
DIMMED = 0.6  # all but what is pointed at keeps this share of its brightness
TAG_STEPS = [(x * reach, y * reach) for reach in (1.3, 1.8, 2.6) for x, y in ((0, -1), (0, 1), (1.4, 0), (-1.4, 0))]
"""Where a chain's tag may stand, the nearest first, in tag heights from one of its marbles."""


def _crop(photo: Photo, rect: Rect) -> tuple[Box, float]:
    """Return the part of the picture to show in a rectangle, and the factor by which it is scaled to fit."""
    box = Box.of(photo.picture)
    circles = [dot[:3] for dot in photo.dots] + [circle for outline in photo.outlines for circle in outline.circles]
    if photo.dots:  # what is pointed at is shown close
        circles = [circle for outline in photo.outlines if outline.bold for circle in outline.circles] or circles
    if circles and not photo.live:
        near = Box.around(*circles[0][:2], CLOSEST * circles[0][2])
        for x, y, radius in circles:
            near |= Box.around(x, y, MARGIN * radius)
        wider = round(max(near.height * rect.width / rect.height - near.width, 0) / 2)
        taller = round(max(near.width * rect.height / rect.width - near.height, 0) / 2)
        box &= Box(near.left - wider, near.top - taller, near.right + wider, near.bottom + taller)
    return box, min(rect.width / box.width, rect.height / box.height)


def _outlined(photo: Photo, box: Box, factor: float) -> Picture:
    picture = scaled(photo.picture[box.slices], factor).copy()
    masks = {outline: np.zeros(picture.shape[:2], np.uint8) for outline in photo.outlines}
    for outline, mask in masks.items():
        for x, y, radius in outline.circles:
            centre = round((x - box.left) * factor), round((y - box.top) * factor)
            cv2.circle(mask, centre, round(radius * (1 if photo.live else OUTLINE) * factor) + 2, (255,), cv2.FILLED)
    if pointed_at := [mask for outline, mask in masks.items() if outline.bold]:
        dimmed = cv2.convertScaleAbs(picture, alpha=DIMMED)
        picture = np.asarray(cv2.copyTo(picture, np.maximum.reduce(pointed_at), dimmed), np.uint8)
    line = max(round(max(picture.shape) / 170), 2)
    for outline, mask in masks.items():
        contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        border = WHITE if outline.colour or outline.bold else INK
        cv2.drawContours(picture, contours, -1, border[::-1], 2 * line, cv2.LINE_AA)
        if not outline.bold:
            cv2.drawContours(picture, contours, -1, PAINTS[outline.colour or "white"][::-1], line, cv2.LINE_AA)
    return picture


def _draw_tag(
    canvas: Canvas, outline: Outline, centres: list[Point], radius: float, frame: Rect, taken: list[Rect]
) -> Rect:
    """Label a chain in the nearest spot that covers least, with a line to say which chain is meant."""
    height = max(frame.height // 10, 15)
    width = round(height * (2.1 if outline.colour else 1.2))
    spots = [
        Rect(x + across * height - width / 2, y + (down - 0.5) * height, width, height).clamp(frame)
        for across, down in TAG_STEPS
        for x, y in centres
    ]
    tag = words = min(spots, key=lambda spot: len(spot.collidelistall(taken)))
    ground = PAINTS[outline.colour or "white"]
    nearest = min(centres, key=lambda centre: math.dist(centre, tag.center))
    rim = Vector2(nearest).lerp(tag.center, radius / max(math.dist(nearest, tag.center), radius))
    canvas.line([tag.center, (rim.x, rim.y)], max(height / 9, 2), ground)
    canvas.panel(tag, ground, height * 0.3, WHITE if outline.colour else INK, height / 14)
    if outline.colour:
        owner, words = cut(tag, "left", height)
        if outline.picture:
            canvas.disc(inset(owner, height * 0.04), WHITE)
            draw_emblem(canvas, outline.picture, inset(owner, height * 0.14))
        else:
            canvas.badge(SHAPES[outline.colour], owner.center, height * 0.5, ink_on(ground))
    canvas.text(outline.label, words, height * 0.8, ink_on(ground))
    return tag


def place_in_photo(photo: Photo, rect: Rect, point: Point) -> Point | None:
    """Return the photo's own pixel that `draw_photo` puts under a point, or None if the point is beside the photo."""
    box, factor = _crop(photo, rect)
    x = (box.left + box.right) / 2 + (point[0] - rect.centerx) / factor
    y = (box.top + box.bottom) / 2 + (point[1] - rect.centery) / factor
    return (x, y) if box.holds(x, y) else None


def draw_photo(canvas: Canvas, photo: Photo, rect: Rect) -> None:
    box, factor = _crop(photo, rect)
    picture = _outlined(photo, box, factor)
    frame = Rect(0, 0, picture.shape[1], picture.shape[0])
    frame.center = rect.center
    canvas.picture(picture, frame)

    def on_screen(x: float, y: float) -> Point:
        return frame.left + (x - box.left) * factor, frame.top + (y - box.top) * factor

    taken = []
    for x, y, radius, colour in photo.dots:
        taken.append(marble := square(on_screen(x, y), 2 * radius * factor))
        if frame.contains(shape := inset(marble, marble.width * 0.27)):
            canvas.symbol(SHAPES[colour], shape, ink_on(PAINTS[colour]))
    for outline in photo.outlines:
        if outline.label:
            centres = [on_screen(x, y) for x, y, _ in outline.circles]
            taken.append(_draw_tag(canvas, outline, centres, outline.circles[0][2] * factor, frame, taken))


@lru_cache(maxsize=4)
def _qr_code(address: str) -> Surface:
    """Return the code with one pixel for each of its squares. Naming the mask spares trying all eight."""
    import qrcode

    code = qrcode.QRCode(border=3, error_correction=qrcode.ERROR_CORRECT_L, mask_pattern=2)
    code.add_data(address)
    return pygame.surfarray.make_surface(np.where(np.array(code.get_matrix()).T[..., None], (0, 0, 0), WHITE))


def draw_code(canvas: Canvas, code: Code, rect: Rect) -> None:
    modules = _qr_code(code.address)
    side = max(min(rect.size) // modules.get_width(), 1) * modules.get_width()  # whole pixels keep it sharp
    canvas.surface.blit(pygame.transform.scale(modules, (side, side)), square(rect.center, side))
