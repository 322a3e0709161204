"""Turns a look at some marbles, and what is known of them, into evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from vision.marbles.casts import cast_of, without_cast
from vision.marbles.looks import Look
from vision.marbles.naming import ANY_PAINT, Indexes, Namer, Namings
from vision.marbles.paints import CHART, Palette
from vision.marbles.reading import UNMOVED_DIAMETERS, Marble
from vision.marbles.shades import Shade, tints, unlikeness
from vision.marbles.touching import distances, neighbour_weights
from vision.pictures import Floats

USUAL_WHITE = 235  # levels, to which the brightest of a picture is brought
DIMMEST_WHITE = 45  # levels; in a view with nothing brighter, dark marbles are not pale ones in poor light
MOST_LOG_ODDS = 8  # higher log odds than this from a network say no more
USUALLY_FAINTER = 4  # by so much, one marble's log odds may fall short of the others'
SIZES_DIFFER = 0.08  # the error in measuring a marble, as a share of its diameter
BALLS_OVERLAP = 0.1  # the share of a diameter by which perspective makes two marbles overlap
MOST_FOR_PAINT = 4  # log odds that a thing's paint can give for or against its being a marble
MOST_AGAINST_A_COLOUR = 14  # the most log odds by which a shade can rule a colour out
SAME_SHADE = 40  # unlikeness, between two pictures of one marble


@dataclass(frozen=True)
class Known:
    """What is known before the picture is taken. Each part only helps."""

    colours: Sequence[str] = ()
    shades: Mapping[str, Shade] = field(default_factory=dict)
    due: Mapping[str, int] | None = None
    """How many of each colour must be there, unless they rolled out."""
    lying: Sequence[Marble] = ()
    """Those that were left on the table last round."""
    marks: Sequence[Marble] = ()
    """What the players have said is no marble."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.colours or CHART)


class Gathered(NamedTuple):
    clues: dict[str, Floats]
    """A row for each thing in the look: a value for each colour, or one for them all."""
    unlisted: Floats
    """For each, the chance that it looks like a marble but has none of the listed colours."""
    named: list[int]
    """The things that the namings name."""
    namings: Namings
    missed: dict[str, float]
    """The clues that some marble was never so much as looked at."""


def _still_there(look: Look, earlier: Sequence[Marble]) -> Floats:
    """Return whether each thing lies where each earlier one did, and looks as it did."""
    if not earlier:
        return np.zeros((len(look.circles), 0))
    before = np.array([(*marble.place, *marble.shade) for marble in earlier], np.float32)
    away = np.linalg.norm(look.circles[:, None, :2] - before[:, :2], axis=2) / (2 * look.circles[:, 2:])
    alike = unlikeness(tints(look.shades)[:, None], tints(before[:, 2:])) < SAME_SHADE
    return np.asarray((away < UNMOVED_DIAMETERS) & alike, np.float32)


def _out_of_place(circles: Floats, trust: Floats) -> tuple[Floats, Floats]:
    """Return how odd each thing's size is, and how far it overlaps a likelier one. `trust` holds their log odds."""
    apart, radii = distances(circles), circles[:, 2]
    is_trusted = 1 / (1 + np.exp(trust.max() / 2 - trust))  # from 0 to 1, beside the plainest
    weights = neighbour_weights(apart, 2 * float(np.median(radii))) * is_trusted
    np.fill_diagonal(weights, 1e-5)
    usual = weights @ radii / weights.sum(1)
    odd = np.log1p((np.log(radii / usual) / SIZES_DIFFER) ** 2 / 4)
    overlaps = (1 - BALLS_OVERLAP - apart / (2 * usual[:, None])) * (trust[:, None] < trust)
    return odd, np.maximum(overlaps.max(1), 0) / BALLS_OVERLAP


def _faintness(log_odds: Floats, named: Indexes) -> Floats:
    """Marbles of one set, in one light, are about equally plain to the networks."""
    usual = float(np.median(log_odds[named])) if len(named) else 0
    return np.clip(usual - log_odds - USUALLY_FAINTER, 0, 2 * MOST_LOG_ODDS)


def _shares(densities: Floats) -> Floats:
    listed = densities[:, :-1]
    return np.asarray(np.log(listed / listed.sum(1, keepdims=True) + 1e-30).clip(-MOST_AGAINST_A_COLOUR))


def _clues_to_a_miss(close: Floats, unseen: bool) -> dict[str, float]:
    faintest = float(np.sort(close)[len(close) // 8]) if len(close) else 0
    return {
        "marble missed": 1.0,
        "marble missed among faint ones": 1 - min(faintest, MOST_LOG_ODDS) / MOST_LOG_ODDS,
        "marble missed of a listed colour": float(unseen),
    }


def gather(look: Look, known: Known, has_cast: bool = False) -> Gathered:
    """With `has_cast`, any purple in the floor is taken for the camera's doing."""
    shades = without_cast(look.shades, look.casts) if has_cast else look.shades
    floor = without_cast(look.floor, cast_of(look.floor)) if has_cast else look.floor
    close, finder = np.clip(look.log_odds, -MOST_LOG_ODDS, MOST_LOG_ODDS).T
    is_mark = _still_there(look, known.marks).max(1, initial=0)
    named = np.flatnonzero((close > 0) & (close + finder > 0) & (is_mark == 0))  # the likely marbles
    gain = USUAL_WHITE / max(look.brightest, float(shades[named].max(initial=0)), DIMMEST_WHITE)
    namer = Namer(Palette(known.names, known.shades, floor, gain), bool(known.colours), known.due)
    namings = namer.namings(shades[named])
    lacks_a_listed_colour = not set(range(len(known.colours))) <= set(namings.names[0].tolist())
    missed = _clues_to_a_miss(close[named], lacks_a_listed_colour and known.due is None and len(named) > 0)
    if not len(close):
        return Gathered({}, close, [], namings, missed)
    densities, suits = namer.densities(shades, named, namings)
    listed = densities[:, :-1].sum(1)
    odd_size, overlap = _out_of_place(look.circles, look.log_odds.sum(1).clip(-30, 30))
    earlier_colours = np.array([[marble.colour == name for name in known.names] for marble in known.lying], np.float32)
    columns = {
        "marble": np.ones(len(close)),
        "marble's close look": close,
        "marble's finder": finder,
        "marble fainter than the rest": _faintness(look.log_odds.sum(1), named),
        "marble's odd size": odd_size,
        "marble's overlap": overlap,
        "listed paint": np.clip(np.log(listed / ANY_PAINT), -MOST_FOR_PAINT, MOST_FOR_PAINT),
        "mark on the floor": is_mark,
    }
    clues = {
        **{name: column[:, None] for name, column in columns.items()},
        "marble's colour": _shares(densities),
        "marble's paint": _shares(suits),
        "lay there": _still_there(look, known.lying) @ earlier_colours.reshape(-1, len(known.names)),
    }
    unlisted = densities[:, -1] / densities.sum(1) / (1 + np.exp(-close)) * (1 - is_mark)
    return Gathered(clues, unlisted, named.tolist(), namings, missed)
