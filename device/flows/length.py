"""How long a game is likely to take, for those who are choosing one."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from device.wording import _, ngettext
from rules import Game

MedianTurns = Mapping[int, Sequence[int]]
"""By the number of pieces, and then for 2 to 8 players, as `rules.simulation.likely_turns` finds them."""
MOST_TURNS = 500  # a simulated game is given up there
SECONDS_A_TURN = 15
EXACT_MINUTES = 10  # a longer time is rounded to fives


def turns_for(medians: MedianTurns, pieces: int, players: int) -> int:
    """Length grows about as a power of the number of pieces, so the table is interpolated in logarithms."""
    turns = [row[players - Game.FEWEST_PLAYERS] for row in medians.values()]
    return round(math.exp(np.interp(math.log(pieces), np.log(list(medians)), np.log(turns))))


def in_words(turns: int, most_minutes: int = 0) -> str:
    """`most_minutes` is the limit of a game that is played to the clock."""
    minutes = max(round(turns * SECONDS_A_TURN / 60), 1)
    if minutes > EXACT_MINUTES:
        minutes = 5 * round(minutes / 5)
    if most_minutes:
        minutes = min(minutes, most_minutes)
    elif turns >= MOST_TURNS:
        return _("This can take hours")
    return ngettext("About {count} minute", "About {count} minutes", minutes)
