"""Draws a photo of the table, with its marbles marked and its chains outlined."""

import math

import cv2
import numpy as np
from pygame import Rect, Vector2

from device.flows.view import Outline, Photo
from device.screen import theme
from device.screen.canvas import Canvas, cut, inset, square
from device.screen.emblems import draw_emblem
from device.screen.theme import INK, PAINTS, SHAPES, WHITE
from vision.pictures import Box, Picture, scaled

MARGIN = 3.5  # marble radii that a crop leaves around the marbles
CLOSEST = 9  # marble radii around one marble, so that it can be found on the real table
DIMMED = 0.6  # of the brightness, outside what is pointed at


def _crop(photo: Photo, rect: Rect) -> Box:
    """Return the part of the picture that holds all the marbles, widened towards the shape of the space for it."""
    whole = Box.of(photo.picture)
    circles = [dot[:3] for dot in photo.dots] + [circle for outline in photo.outlines for circle in outline.circles]
    if photo.live or not circles:
        return whole
    if photo.dots:  # what is pointed at is shown close, with enough around it to be found on the real table
        circles = [circle for outline in photo.outlines if outline.bold for circle in outline.circles] or circles
    box = Box.around(*circles[0][:2], CLOSEST * circles[0][2])
    for x, y, radius in circles:
        box |= Box.around(x, y, MARGIN * radius)
    wider = round(max(box.height * rect.width / rect.height - box.width, 0) / 2)
    taller = round(max(box.width * rect.height / rect.width - box.height, 0) / 2)
    return Box(box.left - wider, box.top - taller, box.right + wider, box.bottom + taller) & whole


def _stencil(outline: Outline, box: Box, factor: float, shape: tuple[int, ...], swell: float) -> Picture:
    stencil = np.zeros(shape[:2], np.uint8)
    for x, y, radius in outline.circles:
        centre = round((x - box.left) * factor), round((y - box.top) * factor)
        cv2.circle(stencil, centre, round(radius * swell * factor) + 2, (255,), cv2.FILLED)
    return stencil


def _outlined(photo: Photo, box: Box, factor: float) -> Picture:
    picture = scaled(photo.picture[box.slices], factor).copy()
    line = max(round(max(picture.shape) / 170), 2)
    stencils = [_stencil(outline, box, factor, picture.shape, 1 if photo.live else 1.3) for outline in photo.outlines]
    if lit := [stencil for stencil, outline in zip(stencils, photo.outlines, strict=True) if outline.bold]:
        dimmed = cv2.convertScaleAbs(picture, alpha=DIMMED)
        picture = np.asarray(cv2.copyTo(picture, np.maximum.reduce(lit), dimmed), np.uint8)
    for stencil, outline in zip(stencils, photo.outlines, strict=True):
        edges = cv2.findContours(stencil, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        border = WHITE if outline.colour or outline.bold else INK
        cv2.drawContours(picture, edges, -1, border[::-1], 2 * line, cv2.LINE_AA)
        if not outline.bold:
            paint = PAINTS[outline.colour] if outline.colour else WHITE
            cv2.drawContours(picture, edges, -1, paint[::-1], line, cv2.LINE_AA)
    return picture


def _tag(
    canvas: Canvas, outline: Outline, centres: list[tuple[float, float]], radius: float, frame: Rect, taken: list[Rect]
) -> None:
    """Label a chain in the nearest spot that covers least, with a line to say which chain is meant."""
    height = max(frame.height // 10, 15)
    steps = [
        (dx * height * reach, dy * height * reach)
        for reach in (1.3, 1.8, 2.6)
        for dx, dy in ((0, -1), (0, 1), (1.4, 0), (-1.4, 0))
    ]
    size = round(height * (2.1 if outline.colour else 1.2)), height
    tags = [
        Rect((x + dx - size[0] / 2, y + dy - height / 2), size).clamp(frame) for dx, dy in steps for x, y in centres
    ]
    tag = min(tags, key=lambda tag: len(tag.collidelistall(taken)))
    taken.append(tag)
    ground = PAINTS[outline.colour] if outline.colour else WHITE
    ink = theme.ink_on(ground)
    nearest = min(centres, key=lambda centre: math.dist(centre, tag.center))
    rim = Vector2(nearest).lerp(tag.center, radius / max(math.dist(nearest, tag.center), radius))
    canvas.line([tag.center, (rim.x, rim.y)], max(height / 9, 2), ground)
    canvas.panel(tag, ground, height * 0.3, WHITE if outline.colour else INK, height / 14)
    if outline.colour:
        side, tag = cut(tag, "left", height)
        if outline.picture:
            canvas.disc(inset(side, height * 0.04), WHITE)
            draw_emblem(canvas, outline.picture, inset(side, height * 0.14))
        else:
            canvas.badge(SHAPES[outline.colour], side.center, height * 0.5, ink)
    canvas.text(outline.label, tag, height * 0.8, ink)


def place_in_photo(photo: Photo, rect: Rect, point: tuple[float, float]) -> tuple[float, float] | None:
    """Return the photo's own pixel that `draw_photo` puts under a point, or None if the point is beside the photo."""
    box = _crop(photo, rect)
    factor = min(rect.width / box.width, rect.height / box.height)
    x = (box.left + box.right) / 2 + (point[0] - rect.centerx) / factor
    y = (box.top + box.bottom) / 2 + (point[1] - rect.centery) / factor
    return (x, y) if box.holds(x, y) else None


def draw_photo(canvas: Canvas, photo: Photo, rect: Rect) -> None:
    box = _crop(photo, rect)
    factor = min(rect.width / box.width, rect.height / box.height)
    picture = _outlined(photo, box, factor)
    frame = Rect(0, 0, picture.shape[1], picture.shape[0])
    frame.center = rect.center
    canvas.picture(picture, frame)

    def place(x: float, y: float) -> tuple[float, float]:
        return frame.left + (x - box.left) * factor, frame.top + (y - box.top) * factor

    taken = [square(place(x, y), 2 * radius * factor) for x, y, radius, _ in photo.dots]
    for marble, (*_, colour) in zip(taken, photo.dots, strict=True):
        if frame.contains(mark := inset(marble, marble.width * 0.27)):
            canvas.symbol(SHAPES[colour], mark, theme.ink_on(PAINTS[colour]))
    for outline in photo.outlines:
        if outline.label:
            centres = [place(x, y) for x, y, _ in outline.circles]
            _tag(canvas, outline, centres, outline.circles[0][2] * factor, frame, taken)
