"""Scenes of dice, among things that look like them."""

import numpy as np
from numpy.random import Generator

from training.legibility import hide_the_unseen
from training.scenes import dice, flat_things, look_alikes, pieces, tables
from training.scenes.arrangement import BALL, Arrangement, towards
from training.scenes.geometry import Shape
from training.scenes.scene import DECOY, SCENE_PX, Scene
from training.scenes.studio import Studio
from training.scenes.tracer import Finish
from vision.dice.kinds import DOT, NUMERALS, PAINTED, PIPS, UNREADABLE
from vision.pictures import Floats

CLEAR_SHARE = 0.45
LOOK_ALIKES = (
    *[(look_alikes.disc, 0.7, 1.6)] * 4,
    *[(look_alikes.oddment, 0.6, 1.5)] * 2,
    (look_alikes.card, 0.8, 3.5),
    (look_alikes.plug, 0.6, 1.3),
    (look_alikes.brick, 0.7, 1.5),
    (look_alikes.tile, 0.8, 1.4),
    (look_alikes.lid, 0.8, 2.5),
)
"""Each with its least and greatest size, in dice."""
FLAT_THINGS = (
    (flat_things.photograph, 0.08),
    (flat_things.grille, 0.05),
    (flat_things.game_board, 0.07),
    (flat_things.page, 0.07),
    (flat_things.belongings, 0.3),
    (flat_things.playing_cards, 0.22),
    (flat_things.printed_marks, 0.03),
    (flat_things.many_sided_dice, 0.03),
)


def _any_kinds(rng: Generator, count: int) -> list[int]:
    family = (PIPS, NUMERALS, (DOT, PAINTED), (UNREADABLE,))[rng.choice(4, p=[0.69, 0.19, 0.09, 0.03])]
    return [int(kind) for kind in rng.choice(family, count)]


def _finish(maker: Generator, kind: int, shape: Shape) -> Finish:
    if kind == UNREADABLE:
        return dice.with_logo(maker, shape)
    if kind in NUMERALS:
        return dice.with_numerals(maker, NUMERALS.index(kind) + 1)
    return dice.with_pips(maker, kind, shape) if kind in PIPS else dice.with_colours(maker, kind == PAINTED)


def _throw_dice(table: Arrangement, at: Floats, count: int) -> None:
    """Throw one die, or a few that end up touching."""
    rng = table.rng
    turn, scale, shape, style = rng.uniform(0, 7), rng.uniform(0.85, 1.15), dice.cube(rng), int(rng.integers(1 << 30))
    for kind in _any_kinds(rng, count):
        finish = _finish(np.random.default_rng(style) if rng.random() < 0.6 and kind < DOT else rng, kind, shape)
        cocked = np.append(towards(rng.uniform(0, 7)) * rng.uniform(0.25, 0.65), 0) if rng.random() < 0.03 else None
        table.add(pieces.place(shape, finish, at, turn + np.pi / 2 * rng.integers(4), scale, cocked), kind, scale)
        side = turn + np.pi / 2 * rng.integers(4)
        if rng.random() < 0.5:
            at = at + scale * (towards(side) * rng.uniform(2, 2.1) + towards(side + np.pi / 2) * rng.normal(0, 0.5))
        else:
            at, turn = at + scale * towards(side) * rng.uniform(2.3, 2.8), rng.uniform(0, 7)


def _push_into_a_block(table: Arrangement) -> None:
    rng = table.rng
    middle, turn, pitch, style = table.anywhere() / 2, rng.uniform(0, 7), rng.uniform(2, 2.1), rng.integers(1 << 30)
    shape, rows, columns = dice.cube(rng), rng.choice([1, 2, 2, 2, 3]), rng.choice([2, 2, 3])
    alike = int(rng.choice(PIPS)) if rng.random() < 0.3 else None
    for row, column in np.ndindex(rows, columns):
        kind = alike or int(rng.choice(PIPS))
        at = middle + pitch * ((column - 0.5) * towards(turn) + (row - 0.5) * towards(turn + np.pi / 2))
        finish = dice.with_pips(np.random.default_rng(style), kind, shape)
        table.add(pieces.place(shape, finish, at, turn + np.pi / 2 * rng.integers(4)), kind, 1)
    for widths in (1, 1.4, 2):
        table.add_mirage(middle, 2, 2 * widths)
    table.add_mirage(middle - pitch / 2 * towards(turn), 2, 2)


def _lay_dominoes(table: Arrangement) -> None:
    rng = table.rng
    at, turn, scale, style = table.anywhere(), rng.uniform(0, 7), rng.uniform(0.8, 1.2), rng.integers(1 << 30)
    for _ in range(rng.integers(2, 10)):
        shape, finish = look_alikes.domino(np.random.default_rng(style), rng)
        ends = [at + side * scale * towards(turn) for side in (-1, 1)]
        if all(table.has_room(end, scale) for end in ends):
            table.add(pieces.place(shape, finish, at, turn, scale), DECOY, 0)
            for end in ends:
                table.mark(end, scale)
                table.add_mirage(end, 2 * scale * shape.half[2], 2 * scale)
        if rng.random() < 0.35:
            at, turn = table.anywhere(), rng.uniform(0, 7)
        elif rng.random() < 0.5:
            at = at + 4.05 * scale * towards(turn)
        else:
            at, turn = at + 3.05 * scale * towards(turn), turn + np.pi / 2


def _spill_sweets(table: Arrangement) -> None:
    """Glossy, round and with one glint each, they look much like ones."""
    rng, heap = table.rng, [table.anywhere()]
    like, scale, height = pieces.marble(rng, pieces.paint(rng)), rng.uniform(0.7, 1.4), rng.uniform(0.15, 1)
    if rng.random() < 0.5:
        like = like._replace(shine=float(rng.uniform(80, 400)), gloss=float(rng.uniform(1, 6)), seam=0.0)
    for _ in range(rng.integers(4, 25)):
        at = heap[rng.integers(len(heap))] + towards(rng.uniform(0, 7)) * np.float32(scale * rng.uniform(2, 2.3))
        finish = pieces.marble(rng, pieces.paint(rng), like)
        sizes = np.array([1, 1, height], np.float32) * np.float32(scale)
        if table.add(pieces.place(BALL, finish, at, rng.uniform(0, 7), sizes), DECOY, scale):
            heap.append(at)


def _reach_in(table: Arrangement) -> None:
    """Fingers, above the dice."""
    rng = table.rng
    palm, heading, skin = table.anywhere(), rng.uniform(0, 7), int(rng.integers(len(look_alikes.SKINS)))
    for spread in np.arange(-1.5, 2) * rng.uniform(0.15, 0.35):
        at = palm + 4.5 * towards(heading + spread)
        finger = pieces.place(*look_alikes.finger(rng, skin), at, heading + spread)
        table.solids.append(finger._replace(centre=finger.centre + np.array([0, 0, 2.1], np.float32)))
        table.kinds.append(DECOY)


def _clutter(table: Arrangement) -> None:
    rng = table.rng
    for _ in range(rng.choice([0, 0, 1, 3, 6])):
        if rng.random() < 0.1:
            table.add_decoy(BALL, pieces.marble(rng, pieces.paint(rng)), rng.uniform(0.4, 1.3))
        else:
            make, least, most = LOOK_ALIKES[rng.integers(len(LOOK_ALIKES))]
            table.add_decoy(*make(rng), rng.uniform(least, most))
    if rng.random() < 0.07:
        _reach_in(table)


def dice_scene(rng: Generator) -> Scene:
    """Without clear scenes, a network takes whatever is crisp and square on a bare table for print."""
    is_clear, is_close = rng.random() < CLEAR_SHARE, rng.random() < 0.06
    face_px = rng.uniform(70, 130) if is_close else np.exp(rng.uniform(np.log(34 if is_clear else 19), np.log(64)))
    table = Arrangement(Studio(rng, SCENE_PX, face_px, most_tilt=56, most_stretch=1.8, is_clear=is_clear))
    table.studio.exposes_for_the_table = rng.random() < 0.1
    is_bare = rng.random() < (0.6 if is_clear else 0.1)
    top = tables.bare_top(rng, SCENE_PX) if is_bare else tables.table_top(rng, SCENE_PX, labelled=rng.random() < 0.06)
    for lay, chance in FLAT_THINGS:
        if rng.random() < chance / (2 if is_bare else 1):
            table.mirages += lay(rng, top)
    if is_close:
        _throw_dice(table, table.anywhere() * 0.3, 1)
    if crowd := (None, _lay_dominoes, _spill_sweets, _push_into_a_block)[rng.choice(4, p=[0.74, 0.14, 0.05, 0.07])]:
        crowd(table)
    for _ in range(rng.choice([0, 2, 3, 4, 5, 6, 7])):
        _throw_dice(table, table.anywhere() * 0.9, rng.choice([1, 1, 1, 1, 1, 2, 2, 3]))
    _clutter(table)
    return hide_the_unseen(table.scene(top, at_top=True))
