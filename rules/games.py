"""The games that the engine knows, by the name in a record."""

from rules.game import Game
from rules.gather import Gather
from rules.give_and_take import GiveAndTake
from rules.shower import MeteorShower

GAMES: dict[str, type[Game]] = {game.NAME: game for game in (Gather, GiveAndTake, MeteorShower)}
