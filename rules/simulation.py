"""Estimates how long a game will take by playing it at random."""

from statistics import median

from rules.events import Throw
from rules.game import Chance, Game


def likely_turns(start: Game, chance: Chance, games: int, most_turns: int) -> int:
    """Return the median number of turns. A game is given up at `most_turns`, so that means "this many or more"."""
    lengths: list[int] = []
    while len(lengths) < games and lengths.count(most_turns) <= games // 2:
        state, turns = start, 0
        while not state.over and turns < most_turns:
            event = state.random_event(chance)
            state, turns = state.play(event).state, turns + isinstance(event, Throw)
        lengths.append(turns)
    return round(median(lengths))
