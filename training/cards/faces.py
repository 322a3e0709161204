"""Card faces of many makes: whole ones from the packs, and new ones put together from their pips and pictures."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from training.cards.material import CARD_PX, Material, pack
from training.scenes import artwork
from training.scenes.tables import any_colour, noise
from vision import marks
from vision.pictures import Picture

CLUBS, DIAMONDS, HEARTS, SPADES, EXTRAS = range(5)
WIDTH, HEIGHT = CARD_PX
Colour = tuple[float, ...]
_SIDES = {4: (-1, 1), 6: (-1, 0, 1), 8: (-1, -1 / 3, 1 / 3, 1)}
PIPS = {
    2: (0, (-1, 1)),
    3: (0, (-1, 0, 1)),
    4: (4, ()),
    5: (4, (0,)),
    6: (6, ()),
    7: (6, (-0.5,)),
    8: (6, (-0.5, 0.5)),
    9: (8, (0,)),
    10: (8, (-2 / 3, 2 / 3)),
}
"""By rank: how many pips stand at the sides, and the heights of those down the middle."""


@dataclass(frozen=True)
class Face:
    picture: Picture
    kind: str = "card"
    suit: str | None = None
    rank: str | None = None
    word: str = "no word"


def blank(colour: Colour = (255, 255, 255)) -> Picture:
    return np.full((HEIGHT, WIDTH, 3), colour, np.uint8)


def stamp(card: Picture, ink: Picture, colour: Colour, x: float, y: float, width: float, height: float) -> None:
    """Print a shape with its centre and size given in shares of the card's sides."""
    across, down = int(np.clip(width * WIDTH, 2, WIDTH)), int(np.clip(height * HEIGHT, 2, HEIGHT))
    left, top = (
        int(np.clip(x * WIDTH - across / 2, 0, WIDTH - across)),
        int(np.clip(y * HEIGHT - down / 2, 0, HEIGHT - down)),
    )
    share = cv2.resize(ink, (across, down), interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
    part = card[top : top + down, left : left + across]
    part[:] = part + share * (np.array(colour, np.float32) - part)


def _both_ends(card: Picture, ink: Picture, colour: Colour, x: float, y: float, width: float, height: float) -> None:
    stamp(card, ink, colour, x, y, width, height)
    stamp(card, ink[::-1, ::-1], colour, 1 - x, 1 - y, width, height)


def _any_pack(rng: Generator, material: Material) -> list[list[Picture]]:
    return pack(material.packs[rng.integers(len(material.packs))])


@cache
def _pip(name: str, suit: int) -> Picture:
    """Cut the middle pip out of a pack's three."""
    ink = 255 - pack(name)[suit][2][HEIGHT * 36 // 100 : HEIGHT * 64 // 100, WIDTH // 4 : -WIDTH // 4, 1]
    left, top, width, height = cv2.boundingRect((ink > ink.max() // 2).view(np.uint8))
    return np.asarray(
        cv2.convertScaleAbs(ink[top : top + height, left : left + width], alpha=270 / ink.max()), np.uint8
    )


def _suit_ink(rng: Generator, is_red: bool) -> Colour:
    if is_red:
        return tuple(rng.uniform((10, 10, 175), (80, 60, 250)) * rng.choice([1, 1, 1, 0.65]))
    return tuple((rng.uniform(8, 60) + rng.normal(0, 3, 3)).clip(0))


def _with_sashes(rng: Generator, figure: Picture) -> Picture:
    """Dress a figure in patterned bands, many of them black, which the reader must not take for writing."""
    dressed, size = np.ascontiguousarray(figure), np.array(figure.shape[1::-1])
    inks = [(25, 25, 25)] * 3 + [(30, 200, 240), (40, 30, 210), (140, 60, 30), (250, 250, 250)]
    for _ in range(rng.integers(2, 9)):
        (start, middle, end), way = rng.uniform((0, 0.25), (1, 0.7), (3, 2)) * size, np.linspace(0, 1, 14)[:, None]
        curve = start * (1 - way) ** 2 + 2 * middle * way * (1 - way) + end * way**2
        ink, trim, width = *(inks[at] for at in rng.integers(len(inks), size=2)), int(rng.integers(1, 8))
        for band in (curve.astype(np.int32), (size - curve).astype(np.int32)):
            cv2.polylines(dressed, [band], False, inks[0], width + 1, cv2.LINE_AA)
            cv2.polylines(dressed, [band], False, ink, width, cv2.LINE_AA)
            for stud in band[::2].tolist():
                cv2.circle(dressed, stud, width // 4, trim, -1, cv2.LINE_AA)
    return dressed


def _court_picture(rng: Generator, material: Material) -> Picture:
    """Any pack's figure without its corners, often in other inks, so that it says nothing of the suit."""
    figure = _any_pack(rng, material)[rng.integers(4)][rng.integers(10, 13)].copy()
    for rows in (slice(HEIGHT * 30 // 100), slice(-HEIGHT * 30 // 100, None)):
        figure[rows, : WIDTH * 36 // 100] = figure[rows, -WIDTH * 36 // 100 :] = 255
    figure = figure[HEIGHT // 12 : -HEIGHT // 12, WIDTH // 7 : -WIDTH // 7]
    if rng.random() < 0.45:
        figure = _with_sashes(rng, figure)
    if rng.random() < 0.25:
        figure = figure[..., rng.permutation(3)]
    strength = rng.uniform(0.9, 1.7)
    mixing = np.c_[np.eye(3) * strength + (1 - strength) / 3, np.zeros(3)]
    return np.asarray(cv2.transform(np.ascontiguousarray(figure[:, :: rng.choice([-1, 1])]), mixing), np.uint8)


def _court(rng: Generator, material: Material, card: Picture, pip: Picture, ink: Colour, inset: float) -> None:
    left, top = int(inset * WIDTH), int(rng.uniform(0.06, 0.12) * HEIGHT + max(inset - 0.18, 0) * HEIGHT)
    card[top:-top, left:-left] = cv2.resize(_court_picture(rng, material), (WIDTH - 2 * left, HEIGHT - 2 * top))
    if rng.random() < 0.7:
        line = [(40, 40, 40), (160, 80, 40), ink, (50, 50, 200)][rng.integers(4)]
        cv2.rectangle(card, (left, top), (WIDTH - left, HEIGHT - top), line)
    if rng.random() < 0.85:
        size = rng.uniform(0.12, 0.21)
        x = inset + size / 2 + 0.02
        _both_ends(card, pip, ink, x if rng.random() < 0.75 else 1 - x, top / HEIGHT + size / 2, size, size * 0.8)


def _ace(rng: Generator, card: Picture, pip: Picture, ink: Colour, is_ornate: bool) -> None:
    size = rng.uniform(0.38, 0.72) if is_ornate else rng.uniform(0.16, 0.36)
    if is_ornate:
        pip = np.asarray(cv2.resize(pip, (96, 96)), np.uint8)
        pattern = noise(rng, 96, rng.uniform(3, 12))
        scrolls = np.abs(pattern + pattern[:, ::-1]) < rng.uniform(0, 1.1)
        if rng.random() < 0.4:
            wreath = np.zeros_like(pip)
            cv2.circle(wreath, (48, 48), int(rng.integers(30, 48)), (255,), -1)
            wreath[scrolls] = 0
            stamp(
                card, wreath, ink if rng.random() < 0.6 else tuple(any_colour(rng)), 0.5, 0.5, size * 1.1, size * 0.85
            )
        pip = pip * ~(scrolls & (cv2.erode(pip, np.ones((7, 7), np.uint8)) > 0))
        for line in range(rng.choice([0, 1, 2, 3])):
            maker = artwork.lettering("".join(rng.choice(list("ABCDEILMNOPRSTUY  acer"), 12)) + "S", artwork.font(rng))
            y = 0.54 + size * 0.42 + line * 0.055 if rng.random() < 0.8 else 0.44 - size * 0.42
            stamp(card, maker, ink, 0.5, y, rng.uniform(0.25, 0.6), rng.uniform(0.02, 0.05))
    stamp(card, pip, ink, 0.5, 0.5, size, size * rng.uniform(0.7, 0.9))


def _spots(rng: Generator, card: Picture, rank: int, pip: Picture, ink: Colour, inset: float) -> None:
    size = rng.uniform(0.15, 0.27) * (1.2 - 1.4 * inset)
    across, down = 0.5 - inset - size / 2 - rng.uniform(0, 0.04), rng.uniform(0.27, 0.34) - max(inset - 0.18, 0)
    (at_sides, middle), taller = PIPS[rank], rng.uniform(0.72, 0.92)
    for x, y in [*((x, y) for x in (-1, 1) for y in _SIDES.get(at_sides, ())), *((0, y) for y in middle)]:
        stamp(card, pip[:: -1 if y > 0 else 1], ink, 0.5 + x * across, 0.5 + y * down, size, size * taller)


def _made_up(rng: Generator, material: Material, suit: int, rank: int) -> Picture:
    card, ink = blank(), _suit_ink(rng, suit in (DIAMONDS, HEARTS))
    pip = _pip(material.packs[rng.integers(len(material.packs))], suit)
    index = rng.uniform(0.075, 0.135) if rng.random() < 0.85 else rng.uniform(0.15, 0.22)  # large, for poor sight
    inset = max(index + rng.uniform(0.03, 0.07), 0.13)
    if rank == 1:
        _ace(rng, card, pip, ink, rng.random() < (0.8 if suit == SPADES else 0.15))
    elif rank in PIPS:
        _spots(rng, card, rank, pip, ink, inset)
    else:
        _court(rng, material, card, pip, ink, inset if rng.random() < 0.7 else 0.09)
    name = str(rng.choice(list({1: "AAA1", 11: "JJVB", 12: "QQD", 13: "KKR"}[rank]))) if rank not in PIPS else str(rank)
    sign, height = artwork.lettering(name, artwork.font(rng)), index * rng.uniform(0.85, 1.15)
    x, y = index / 2 + rng.uniform(0.025, 0.06), height / 2 + rng.uniform(0.03, 0.06)
    for side in (x, 1 - x) if rng.random() < 0.35 else (x,):
        _both_ends(card, sign, ink, side, y, index * (0.5 if name == "1" else 1), height)
        _both_ends(card, pip, ink, side, y + height / 2 + index * 0.5, index * 0.9, index * 0.72)
    return card


def _joker(rng: Generator, material: Material) -> Picture:
    joker = _any_pack(rng, material)[EXTRAS][rng.integers(2)]
    if rng.random() < 0.4:
        return joker
    card, ink, font = blank(), _suit_ink(rng, rng.random() < 0.5), artwork.font(rng)
    figure = joker[HEIGHT // 8 : -HEIGHT // 8, WIDTH // 6 : -WIDTH // 6, rng.permutation(3)]
    if rng.random() < 0.5:
        thing = artwork.cut_outs()[rng.integers(len(artwork.cut_outs()))]
        figure = np.where(thing[..., 3:] > 128, thing[..., :3], 255).astype(np.uint8)
    left, top = int(rng.integers(15, 26)), int(rng.integers(14, 34))
    card[top:-top, left:-left] = cv2.resize(figure, (WIDTH - 2 * left, HEIGHT - 2 * top), interpolation=cv2.INTER_AREA)
    step = rng.uniform(0.05, 0.085)
    for place, letter in enumerate("JOKER"):
        _both_ends(card, artwork.lettering(letter, font), ink, 0.09, 0.07 + place * step, step * 1.1, step * 0.85)
    return card


def _printed(rng: Generator) -> Face:
    """A card like those of the kit, or one that somebody has printed for themselves."""
    saying, card, font = str(rng.choice(["give", "take", "nothing"])), blank(), artwork.font(rng)
    ink, has_mark = tuple(rng.uniform(0, 170, 3) * rng.random() ** 0.3), rng.random() < 0.7
    y, lines = rng.normal(0.2, 0.02) if has_mark else rng.uniform(0.3, 0.6), {"nothing": ["DO", "NOTHING"]}.get(saying)
    for line, text in enumerate(lines or [saying.upper()]):
        width, height = (
            rng.uniform(0.7, 0.9) * (0.3 if text == "DO" else 1),
            rng.uniform(0.08, 0.12) * (1 if lines else 1.8),
        )
        stamp(card, artwork.lettering(text, font), ink, 0.5, y + (0.15 * line - 0.07 if lines else 0), width, height)
    if has_mark:
        stamp(
            card,
            255 - marks.mark(int(rng.integers(100))).repeat(8, 0).repeat(8, 1),
            (20, 20, 20),
            0.5,
            0.63,
            0.56,
            0.44,
        )
    return Face(card, suit="no suit", word=saying)


def any_face(rng: Generator, material: Material) -> Face:
    """Aces, twos and courts come up more often than in a pack, since they are the hard ones."""
    if (chance := rng.random()) < 0.04:
        return Face(_joker(rng, material), "joker")
    if chance < 0.07:
        return _printed(rng)
    suit, rank = int(rng.integers(4)), int(rng.choice([1, 1, 1, 2, 2, *range(3, 11), 11, 11, 12, 12, 13, 13]))
    picture = _any_pack(rng, material)[suit][rank - 1] if chance < 0.35 else _made_up(rng, material, suit, rank)
    return Face(
        picture, "card", "red" if suit in (DIAMONDS, HEARTS) else "black", {1: "ace", 2: "two"}.get(rank, "higher")
    )
