"""The one rules engine: immutable states, events in, a new state and what happened out.

The names in `__all__` are the project's public Python interface.
"""

from rules.events import Finish, Heap, Recount, Rejoin, Rename, Rest, Throw
from rules.game import Game, Moved, Out, Starts, Step, Won
from rules.games import GAMES
from rules.gather import Gather, Take, TakingBegins
from rules.give_and_take import Card, GiveAndTake
from rules.record import BadRecord, Record
from rules.shower import MeteorShower, Shower
from rules.values import Illegal

__all__ = [
    "GAMES", "BadRecord", "Card", "Finish", "Game", "Gather", "GiveAndTake", "Heap", "Illegal", "MeteorShower",
    "Moved", "Out", "Record", "Recount", "Rejoin", "Rename", "Rest", "Shower", "Starts", "Step", "Take",
    "TakingBegins", "Throw", "Won",
]  # fmt: skip
