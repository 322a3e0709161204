"""The part of the room that a table and its game use: what is stored, the clock, and chance."""

import random

from device.clocks import Clock
from device.club.afternoons import Afternoons
from device.club.calendar import Calendar, WallClock
from device.club.people import People
from device.club.saved_games import SavedGames
from device.settings.file import SettingsFile
from device.storage.database import Database
from device.storage.kept_pictures import KeptPictures
from device.storage.memory import Memory


class Shared:
    def __init__(
        self,
        database: Database,
        settings: SettingsFile,
        pictures: KeptPictures,
        chance: random.Random,
        clock: Clock,
        wall_clock: WallClock,
    ) -> None:
        self.database, self.settings, self.pictures = database, settings, pictures
        self.chance, self.clock = chance, clock
        self.memory, self.people = Memory(database), People(database)
        self.games = SavedGames(database, self.people)
        self.afternoons = Afternoons(database, self.memory, self.people, self.games)
        self.calendar = Calendar(self.memory, wall_clock, clock)
        self.today = self.calendar.today
        """The date, which may be wrong and is only ever shown."""
