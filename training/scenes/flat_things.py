"""Look-alikes that need no depth, laid on a table top: cards, paper, print, and photographs of belongings."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import artwork
from training.scenes.tables import any_colour
from vision import marks
from vision.pictures import Picture, scaled

Place = tuple[float, float, float]
"""The centre and width of something that might be taken for a die."""
ROUND_SIGNS = "0123456789oOB8%:.,069egpbdq"


def lay(rng: Generator, top: Picture, thing: Picture, width: float, at: tuple[float, float] | None = None) -> Place:
    """Lay a picture with alpha on the table, at any angle and with a little shadow."""
    thing = scaled(thing, width / min(thing.shape[:2]))
    (x, y), middle = at or rng.uniform(0, len(top), 2).tolist(), np.array(thing.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360) if rng.random() < 0.8 else rng.normal(0, 3), 1)
    turn[:, 2] += (x, y) - middle
    laid = cv2.warpAffine(thing, turn, top.shape[1::-1])
    cover = laid[..., 3].astype(np.float32) / 255
    fall = np.roll(cover, np.rint(rng.normal(0, 0.04 * width * rng.random(), 2)).astype(int), (0, 1))
    shade = 1 - rng.uniform(0, 0.6) * cv2.blur(fall, (int(rng.integers(2, 9)),) * 2)
    shaded = cv2.multiply(top, cv2.merge([np.asarray(shade, np.float32)] * 3), dtype=cv2.CV_8U)
    top[:] = cv2.blendLinear(cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), shaded, cover, 1 - cover)
    return x, y, width


def _blank(colour: list[float], width: int, height: int) -> Picture:
    return np.full((height, width, 4), (*colour, 255), np.uint8)


def _paper(rng: Generator) -> list[float]:
    return list(rng.uniform(215, 250) + rng.normal(0, 2, 3).clip(-5, 5))


def _inked(sheet: Picture, ink: Picture, colour: list[float], left: int, top: int) -> None:
    part = sheet[top : top + ink.shape[0], left : left + ink.shape[1], :3]
    share = ink[: part.shape[0], : part.shape[1], None] / np.float32(255)
    part[:] = part + share * (np.array(colour, np.float32) - part)


def playing_cards(rng: Generator, top: Picture) -> list[Place]:
    """An untidy pile, or a few apart. Some have a word in marker."""
    cards, width, places = artwork.playing_cards(), float(np.exp(rng.uniform(3.1, 5.6))), []
    pile = rng.uniform(60, len(top) - 60, 2) if rng.random() < 0.5 else None
    for _ in range(rng.integers(1, 5)):
        card = cards[rng.integers(len(cards))].copy()
        if rng.random() < 0.4:
            word = "".join(rng.choice(list(string.ascii_uppercase), rng.integers(3, 8)))
            ink = artwork.lettering(word, artwork.font(rng), int(rng.integers(3)))
            ink = np.asarray(cv2.resize(ink, (int(len(card) * 0.8), int(rng.integers(40, 100)))), np.uint8)
            _inked(card, np.rot90(ink), [25, 25, 25], int(rng.integers(10, 55)), len(card) // 10)
        at = None if pile is None else tuple((pile + rng.normal(0, 0.15 * width, 2)).tolist())
        x, y, _ = lay(rng, top, card, width, at)
        places += [(x, y, width), (x + rng.normal(0, width / 3), y + rng.normal(0, width / 3), width / 2.5)]
    return places


def belongings(rng: Generator, top: Picture) -> list[Place]:
    things = artwork.cut_outs()
    chosen = (things[index] for index in rng.integers(len(things), size=rng.integers(1, 7)))
    return [lay(rng, top, thing, min(np.exp(rng.uniform(3, 5.2)), 1.5 * min(thing.shape[:2]))) for thing in chosen]


def page(rng: Generator, top: Picture) -> list[Place]:
    """Print of any size. Bold noughts, colons and figures are the trouble."""
    paper, ink = (_paper(rng), [25.0] * 3) if rng.random() < 0.6 else (any_colour(rng).tolist() for _ in range(2))
    sheet, face, bolder = _blank(paper, 520, 520), artwork.font(rng), int(rng.choice([0, 0, 1, 2, 3]))
    size, signs = np.exp(rng.uniform(-0.7, 0.8)), list(string.ascii_letters + 3 * ROUND_SIGNS + " " * 20)
    for line in np.arange(8, 500, size * rng.uniform(62, 110)):
        words = artwork.lettering("".join(rng.choice(signs, int(15 / size) + 1)), face, bolder)
        _inked(sheet, scaled(words, size), ink, int(rng.integers(30)), int(line))
    lay(rng, top, sheet, rng.uniform(200, 420), tuple(rng.uniform(70, 186, 2).tolist()))
    return []


def printed_marks(rng: Generator, top: Picture) -> list[Place]:
    """The square marks on the kit's cards."""
    places = []
    for _ in range(rng.integers(1, 4)):
        card, width = _blank(_paper(rng), 120, 120), rng.uniform(20, 70)
        _inked(card, 255 - marks.mark(int(rng.integers(100))).repeat(10, 0).repeat(10, 1), [20.0] * 3, 25, 25)
        places.append((*lay(rng, top, card, width * 12 / 7)[:2], width))
    return places


def _board_square(rng: Generator, colour: list[float], line: list[float], line_px: int) -> Picture:
    """A square of a game board, which may bear an arrow, a star, a number or a ring."""
    square, ink = _blank(colour, 64, 64), line if rng.random() < 0.5 else any_colour(rng).tolist()
    cv2.rectangle(square, (0, 0), (63, 63), (*line, 255), line_px)
    if (chance := rng.random()) < 0.4:
        sign = artwork.symbol(rng) if chance < 0.28 else artwork.lettering(str(rng.integers(1, 60)), artwork.font(rng))
        sign = scaled(sign, rng.uniform(20, 46) / max(sign.shape))
        _inked(square, sign, ink, (64 - sign.shape[1]) // 2, (64 - len(sign)) // 2)
    elif chance < 0.5:
        cv2.circle(square, (32, 32), int(rng.integers(18, 28)), (*ink, 255), int(rng.choice([-1, 2, 4])), cv2.LINE_AA)
    return square


def game_board(rng: Generator, top: Picture) -> list[Place]:
    """Printed squares of about a die's size, in a track or all over."""
    across, width = int(rng.integers(4, 9)), float(np.exp(rng.uniform(3.2, 4.3)))
    ground = _paper(rng) if rng.random() < 0.4 else any_colour(rng).tolist()
    line, line_px = [30.0] * 3 if rng.random() < 0.6 else any_colour(rng).tolist(), int(rng.integers(1, 8))
    colours = [ground, *(any_colour(rng).tolist() for _ in range(rng.integers(1, 4)))]
    board, printed = _blank(ground, 64 * across, 64 * across), np.full((across, across), rng.random() < 0.3)
    printed[rng.integers(across, size=2)] = printed[:, rng.integers(across, size=2)] = True
    cells = np.argwhere(printed)
    for row, column in cells * 64:
        board[row : row + 64, column : column + 64] = _board_square(rng, list(rng.choice(colours)), line, line_px)
    degrees, middle = rng.uniform(0, 360) * (rng.random() < 0.6), (32 * across - 0.5,) * 2
    to_table = np.asarray(cv2.getRotationMatrix2D(middle, degrees, width / 64), float)
    to_table[:, 2] += rng.uniform(80, len(top) - 80, 2) - middle
    cv2.warpAffine(cv2.blur(board[..., :3], (2, 2)), to_table, top.shape[1::-1], top, borderMode=cv2.BORDER_TRANSPARENT)
    centres = cv2.transform(rng.permutation(cells)[None, :8, ::-1] * 64 + 31.5, to_table)[0]
    return [(x, y, width) for x, y in centres.tolist()]


def grille(rng: Generator, top: Picture) -> list[Place]:
    """Bars, a lattice or rings in strong contrast, as of a basket, a mat or a drain."""
    colour = (255 - top[::16, ::16].mean((0, 1)) if rng.random() < 0.6 else any_colour(rng)).tolist()
    pitch, middle = int(rng.integers(8, 50)), rng.integers(0, len(top), 2).tolist()
    thickness, bars = max(int(pitch * rng.uniform(0.1, 0.5)), 1), np.zeros((512, 512, 4), np.uint8)
    for at in range(0, 512, pitch) if rng.random() < 0.8 else ():
        bars[at : at + thickness] = (*colour, 255)
    lay(rng, top, np.maximum(bars, bars.swapaxes(0, 1)) if rng.random() < 0.7 else bars, 512, (128, 128))
    for radius in rng.integers(20, 200, rng.integers(4)).tolist():
        cv2.circle(top, middle, radius, colour, 2 * thickness, cv2.LINE_AA)
    return []


def many_sided_dice(rng: Generator, top: Picture) -> list[Place]:
    """A numeral on a triangle, within further facets."""
    places = []
    for _ in range(rng.integers(1, 4)):
        thing, body = np.zeros((128, 128, 4), np.uint8), any_colour(rng)
        turns = np.pi / 3 * np.arange(6) - np.pi / 2
        rim = np.c_[np.cos(turns), np.sin(turns)] * 62
        inner = rim[::2] * rng.choice([0.6, 1])
        facets = [[rim[k], rim[(k + 1) % 6], inner[(k + 1) // 2 % 3]] for k in range(6)]
        facets += [[inner[k], inner[(k + 1) % 3], rim[2 * k + 1]] for k in range(3)]
        for facet in (*facets, inner):
            shade = (*(body * rng.uniform(0.55, 1.1)).tolist(), 255)
            cv2.fillPoly(thing, [(np.array(facet) + 64).astype(np.int32)], shade, cv2.LINE_AA)
        number = scaled(artwork.lettering(str(rng.integers(1, 21)), artwork.font(rng)), rng.uniform(0.4, 0.7))
        ink = [240.0 if body.mean() < 140 else 20.0] * 3
        _inked(thing, number, ink, 64 - number.shape[1] // 2, 64 - len(number) // 2)
        places.append(lay(rng, top, thing, rng.uniform(30, 90)))
    return places


def photograph(rng: Generator, top: Picture) -> list[Place]:
    """Part of a photograph in place of the whole table, for the textures that no generator makes."""
    whole = artwork.photographs()[rng.integers(len(artwork.photographs()))]
    side = int(rng.integers(len(top) * 3 // 4, min(whole.shape[:2])))
    upper, left = (int(rng.integers(length - side + 1)) for length in whole.shape[:2])
    part = np.rot90(whole[upper : upper + side, left : left + side, rng.permutation(3)], int(rng.integers(4)))
    top[:] = cv2.resize(part, top.shape[1::-1], interpolation=cv2.INTER_AREA)
    return []
