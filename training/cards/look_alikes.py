"""Things of a card's shape that are no card's face, and the hands and counters that lie on cards."""

import cv2
import numpy as np
from numpy.random import Generator

from training.cards.faces import EXTRAS, HEIGHT, WIDTH, blank, stamp
from training.cards.material import CARD_PX, Material, pack
from training.scenes import artwork, tables
from training.scenes.tables import any_colour
from vision.pictures import Picture

SKINS = [(150, 175, 225), (120, 150, 200), (85, 115, 165), (50, 70, 110), (35, 45, 75)]
PAINTS = [(40, 200, 240), (180, 90, 20), (40, 40, 210), (60, 150, 30)]
DIE_PIPS = [(0, 0), (-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]


def _bordered(rng: Generator, inside: Picture) -> Picture:
    card, border = blank(), int(rng.integers(1, 10))
    card[border:-border, border:-border] = cv2.resize(inside, (WIDTH - 2 * border, HEIGHT - 2 * border))
    return card


def _back(rng: Generator, material: Material) -> Picture:
    if rng.random() < 0.5:
        back = pack(material.packs[rng.integers(len(material.packs))])[EXTRAS][2]
        return _bordered(rng, np.ascontiguousarray(back[6:-6, 6:-6, rng.permutation(3)]))
    rows, columns = np.indices((HEIGHT, WIDTH)) * rng.uniform(0.4, 2)
    pattern = tables.noise(rng, HEIGHT, rng.uniform(2, 12))[:, :WIDTH]
    pattern = np.abs(pattern + pattern[::-1] + pattern[:, ::-1] + pattern[::-1, ::-1]) / 2 - 0.5
    lattice = np.sin(rows) * np.sin(columns) if rng.random() < 0.5 else np.sin(rows + columns) * np.sin(rows - columns)
    inked = (pattern if rng.random() < 0.5 else lattice) > rng.uniform(-0.5, 0.1)
    ink = np.array([(40, 30, 190), (140, 60, 20), any_colour(rng)])[rng.integers(3)]
    back = np.where(inked[..., None], ink, 255).astype(np.uint8)
    for y in [(), (0.5,), (0.28, 0.72)][rng.integers(3)]:
        cv2.circle(back, (WIDTH // 2, int(y * HEIGHT)), 20, (255, 255, 255), int(rng.choice([-1, 2, 4])))
    return _bordered(rng, back)


def _coaster(rng: Generator, _: Material) -> Picture:
    """Or a napkin, a photograph or a packet."""
    if rng.random() < 0.6:
        picture = np.asarray(cv2.resize(tables.table_top(rng, 128), CARD_PX), np.uint8)
        return _bordered(rng, picture) if rng.random() < 0.4 else picture
    card = blank() if rng.random() < 0.6 else blank(tuple(any_colour(rng)))
    if rng.random() < 0.7:
        thing = cv2.resize(artwork.cut_outs()[rng.integers(len(artwork.cut_outs()))], (70, 90))
        card[27:117, 15:85] = np.where(thing[..., 3:] > 128, thing[..., :3], card[27:117, 15:85])
    return card


def _paper(rng: Generator, _: Material) -> Picture:
    """A note, a ticket or a leaflet."""
    card, font, ink = blank(), artwork.font(rng), tuple(any_colour(rng) * rng.random())
    step, is_sideways = rng.uniform(0.05, 0.2), rng.random() < 0.5
    for at in np.arange(0.12, rng.uniform(0.3, 0.92), step):
        words = artwork.lettering("".join(rng.choice(list("abcdehilmnorstu  BCMPRS0258"), int(1.2 / step))) + "e", font)
        length = rng.uniform(0.5, 0.85)
        if is_sideways:
            stamp(card, np.ascontiguousarray(np.rot90(words)), ink, at, 0.5, step * 0.7, length)
        else:
            stamp(card, words, ink, 0.5, at, length, step * 0.6)
    return card


def _phone(rng: Generator, _: Material) -> Picture:
    phone = blank(tuple(any_colour(rng) * rng.random()))
    phone[8:-8, 5:-5] = rng.choice([10, 30, 245])
    for row, column in np.argwhere(rng.random((6, 4)) < rng.choice([0, 0.8])).tolist():
        phone[14 + row * 20 :, 11 + column * 21 :][:13, :15] = any_colour(rng)
    return phone


def _colour_card(rng: Generator, _: Material) -> Picture:
    """As in Gather the Markers."""
    card = _bordered(rng, blank(tuple(np.clip(PAINTS[rng.integers(4)] + rng.normal(0, 15, 3), 0, 255))))
    ink = (int(rng.choice([20, 255])),) * 3
    turns = np.linspace(0, 2 * np.pi, rng.choice([3, 4, 10, 20]), endpoint=False)
    cv2.polylines(card, [(np.c_[np.sin(turns), -np.cos(turns)] * 16 + (50, 95)).astype(np.int32)], True, ink, 2)
    name = artwork.lettering(str(rng.choice(["yellow", "blue", "red", "green"])), artwork.font(rng))
    stamp(card, name, ink, 0.5, 0.87, 0.6, 0.1)
    return card


def _domino(rng: Generator, _: Material) -> Picture:
    """Or a die, or two side by side."""
    body, ink = (255, 20) if rng.random() < 0.8 else (25, 240)
    halves = [np.full((96, 96, 3), body, np.uint8) for _ in range(rng.integers(1, 3))]
    radius, colour = int(rng.integers(7, 12)), (ink,) * 3 if rng.random() < 0.7 else (30, 30, 200)
    for half in halves:
        value = int(rng.integers(1, 7))
        for x, y in DIE_PIPS[1 - value % 2 :][:value]:
            cv2.circle(half, (48 + 26 * x, 48 + 26 * y), radius, colour, -1, cv2.LINE_AA)
        half[-2:, 8:-8] = ink if len(halves) > 1 and half is halves[0] else body
    return np.asarray(cv2.resize(np.vstack(halves), CARD_PX, interpolation=cv2.INTER_AREA), np.uint8)


def look_alike(rng: Generator, material: Material) -> Picture:
    makers = [_back, _back, _back, _coaster, _coaster, _coaster, _paper, _phone, _colour_card, _domino, _domino]
    return makers[rng.integers(len(makers))](rng, material)


def hand(rng: Generator) -> Picture:
    """Return a hand and forearm with alpha, fingers up."""
    skin = np.array(SKINS[rng.integers(len(SKINS))]) * rng.uniform(0.85, 1.12)
    drawn, spread = np.full((256, 128, 4), (*skin * 0.7, 0), np.uint8), rng.uniform(13, 26)
    limbs = [((64, 256), (64, 130), 50), ((64, 125), (64, 100), 68), ((45, 130), (10, int(rng.integers(70, 110))), 19)]
    limbs += [
        ((64 + int(17 * k), 90), (64 + int(spread * k), int(rng.integers(10, 45))), 17) for k in np.arange(-1.5, 2)
    ]
    for light, thinner in ((0.75, 0), (0.9, 4), (1.0, 9)):
        for start, end, width in limbs:
            cv2.line(drawn, start, end, (*(skin * light).tolist(), 255), width - thinner, cv2.LINE_AA)
    return drawn


def counter(rng: Generator) -> Picture:
    paint = np.array(PAINTS[rng.integers(4)]) if rng.random() < 0.7 else any_colour(rng)
    drawn = np.full((32, 32, 4), (*paint * 0.7, 0), np.uint8)
    return np.asarray(cv2.circle(drawn, (16, 16), 15, (*paint.tolist(), 255), -1, cv2.LINE_AA), np.uint8)
