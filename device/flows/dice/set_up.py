"""What set-up offers in the dice games: the likely length, playing to the clock, hands-free, and paying in the tray."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from device.flows.choices import Option, off_and_on, pick
from device.flows.console import Console
from device.flows.game_flow import Question
from device.flows.view import Emblem
from device.storage.memory import Stored
from device.wording import _, ngettext
from rules import Game

MedianTurns = Mapping[int, Sequence[int]]
"""How many turns a game usually takes, by its pieces and then for 2 to 8 players. See `rules.simulation`."""
MOST_TURNS = 500  # the simulation gives up after so many turns, so this in a table means at least so many
SECONDS_A_TURN = 15  # assumed; no real table has been timed
EXACT_MINUTES = 10  # a longer time is rounded to fives
MINUTES = "minutes"  # the key of the time limit in a game's set-up
PAYS_THROUGH_THE_TRAY = Stored("pays through the tray", False, bool)
TIME_LIMITS = (5, 10, 15, 20, 30, 45)  # minutes


def turns_for(medians: MedianTurns, pieces: int, players: int) -> int:
    """Return the usual number of turns. It grows about as a power of the pieces, so logarithms are interpolated."""
    turns = [row[players - Game.FEWEST_PLAYERS] for row in medians.values()]
    return round(math.exp(np.interp(math.log(pieces), np.log(list(medians)), np.log(turns))))


def likely_length(medians: MedianTurns, pieces: int, players: int, answers: dict[str, Any]) -> str:
    turns = turns_for(medians, pieces, players)
    minutes = max(round(turns * SECONDS_A_TURN / 60), 1)
    if minutes > EXACT_MINUTES:
        minutes = 5 * round(minutes / 5)
    if limit := answers.get(MINUTES):
        minutes = min(minutes, limit)
    elif turns >= MOST_TURNS:
        return _("This can take hours")
    return ngettext("About {count} minute", "About {count} minutes", minutes)


def time_question() -> Question:
    limits = {0: _("To the end")} | {n: ngettext("{count} minute", "{count} minutes", n) for n in TIME_LIMITS}
    notes = dict.fromkeys(TIME_LIMITS, _("Then we finish the round, and whoever holds the most wins"))
    pictures = dict.fromkeys(limits, Emblem("clock"))
    return Question(MINUTES, _("Time"), _("How long shall we play?"), limits, 0, pictures={**pictures}, notes=notes)


def _switch(console: Console, title: str, is_on: bool, set_to: Callable[[bool], None], off: str, on: str) -> Option:
    """Return an option that turns something off or on. `off` and `on` are the notes that say what each does."""
    change = partial(pick, console, title, title, off_and_on(), is_on, set_to, {False: off, True: on})
    return Option(title, change, picture=Emblem("eye"), value=off_and_on()[is_on])


def hands_free_option(console: Console) -> Option:
    """Return the switch for this table alone."""
    off, on = ending_a_turn(console, is_hands_free=False), ending_a_turn(console, is_hands_free=True)
    return _switch(console, _("Hands-free"), console.table.is_hands_free, console.table.set_hands_free, off, on)


def ending_a_turn(console: Console, is_hands_free: bool) -> str:
    if is_hands_free:
        return _("The next player's throw ends a turn, if I am sure")
    return console.by_controls(_("Press NEXT to end each turn"), _("Tap Done to end each turn"))


def paying_option(console: Console) -> list[Option]:
    """Return the switch for this table alone, or nothing if it has no camera."""
    memory, stored = console.room.memory, PAYS_THROUGH_THE_TRAY.at(console.table.number)
    off, on = _("Hand the counters straight over"), _("Put each payment in the tray, and I check it")
    option = _switch(console, _("Pay in the tray"), memory.get(stored), partial(memory.set, stored), off, on)
    return [option] if console.table.camera.works else []
