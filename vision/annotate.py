"""Draws a reading on the picture that it came from."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.reader import CardReading
from vision.counters.reading import CounterReading
from vision.dice.reading import DiceReading
from vision.evidence import Verdict, verdict
from vision.marbles.reading import MarbleReading
from vision.pictures import Picture

SURE = (80, 255, 80)  # green
UNSURE = (0, 170, 255)  # orange
CHAIN = (255, 255, 255)
Bgr = tuple[int, int, int]


def _line_width(picture: Picture) -> int:
    return max(round(max(picture.shape) / 600), 1)


def _write(picture: Picture, text: str, x: float, y: float, height: float, colour: Bgr) -> None:
    scale, weight = max(height, 9) / 22, max(round(height / 10), 1)
    (width, rise), drop = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left, base = max(round(x - width / 2), 0), max(round(y + rise / 2), rise)
    cv2.rectangle(picture, (left - 1, base - rise - 1), (left + width + 1, base + drop), (0, 0, 0), -1)
    cv2.putText(picture, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, weight, cv2.LINE_AA)


def annotated_dice(picture: Picture, reading: DiceReading) -> Picture:
    drawn = picture.copy()
    for piece in reading.pieces:
        colour, radius = SURE if piece.is_plain else UNSURE, piece.size * (0.52 if piece.spins else 0.75)
        cv2.circle(drawn, (round(piece.x), round(piece.y)), round(radius), colour, _line_width(picture), cv2.LINE_AA)
        height = max(picture.shape) / 45
        label = f"{piece.shows}{'' if piece.is_plain else '?'}"
        _write(drawn, label, piece.x, piece.y - radius - height, height, colour)
    return drawn


def annotated_cards(picture: Picture, reading: CardReading) -> Picture:
    drawn, height = picture.copy(), max(picture.shape) / 45
    for card in reading.cards:
        colour = UNSURE if card.doubt else SURE
        cv2.polylines(drawn, [np.rint(card.corners).astype(np.int32)], True, colour, _line_width(picture), cv2.LINE_AA)
        label = f"{card.says}{'?' if card.doubt else ''}"
        _write(drawn, label, card.x, card.corners[:, 1].min() - height, height, colour)
    return drawn


def annotated_counters(picture: Picture, reading: CounterReading) -> Picture:
    drawn = picture.copy()
    for number, counter in enumerate(reading.counters, 1):
        colour, centre = SURE if counter.is_plain else UNSURE, (round(counter.x), round(counter.y))
        cv2.circle(drawn, centre, round(counter.r), colour, _line_width(picture), cv2.LINE_AA)
        _write(drawn, f"{number}{'' if counter.is_plain else '?'}", counter.x, counter.y, counter.r * 0.6, colour)
    for thing in reading.perhaps:
        _write(drawn, "?", thing.x, thing.y, thing.r * 0.6, UNSURE)
    return drawn


def annotated_marbles(picture: Picture, reading: MarbleReading, chain_labels: Sequence[str]) -> Picture:
    drawn, width = picture.copy(), _line_width(picture)
    places = {marble.place for marble in reading.marbles}
    for a, b in (link for link in reading.links if link <= places):
        cv2.line(drawn, (round(a[0]), round(a[1])), (round(b[0]), round(b[1])), CHAIN, width, cv2.LINE_AA)
    rivals = (rival for odds, rival in reading.doubts if verdict(1 / (1 + odds)) is not Verdict.ACCEPT)
    doubted = {place for rival in rivals for place in rival.gap or rival.places}
    for thing in (thing for thing in reading.perhaps if thing.place in doubted):
        _write(drawn, "?", thing.x, thing.y, thing.r * 0.8, UNSURE)
    for marble in reading.marbles:
        colour = UNSURE if marble.place in doubted else SURE
        cv2.circle(drawn, (round(marble.x), round(marble.y)), round(marble.r), colour, max(width // 2, 1), cv2.LINE_AA)
        _write(drawn, marble.colour[:3], marble.x, marble.y, marble.r * 0.45, colour)
    for chain, label in zip(reading.chains, chain_labels, strict=True):
        top = min((reading.marbles[i] for i in chain), key=lambda marble: marble.y)
        _write(drawn, f"{len(chain)}: {label}", top.x, top.y - 1.8 * top.r, 0.8 * top.r, CHAIN)
    return drawn
