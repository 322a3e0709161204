"""What all the tables of one device share."""

import os
import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, datetime

from device import languages
from device.clocks import Clock
from device.club.calendar import WallClock
from device.club.people import NAME_WAS_CHANGED, NAMES_FILE, Person
from device.flows.shared import Shared
from device.flows.table import Play, Table
from device.flows.table_camera import CameraFinder
from device.limits import TABLES
from device.problem import Finding, Problem
from device.settings.file import SettingsFile
from device.spelling import typed_name
from device.storage import kept_pictures
from device.storage.database import Database, Trouble
from device.storage.erasing import erase_old_copies
from device.storage.kept_pictures import KeptPictures
from device.storage.lineage import Statement
from device.system.wifi.state import Radio
from device.wording import _, sentences
from rules import Illegal

READ_AT_THE_START = ("rotation", "speaker", "mains_hertz", "full_resolution")
"""The settings that take a restart, since the screen, the speaker and the cameras are opened with them."""


class Room(Shared):
    def __init__(
        self,
        database: Database,
        settings: SettingsFile,
        pictures: KeptPictures,
        flows: Mapping[str, type[Play]],
        chance: random.Random,
        clock: Clock,
        wall_clock: WallClock,
    ) -> None:
        super().__init__(database, settings, pictures, chance, clock, wall_clock)
        self.flows = flows
        self.afternoons.note_day(self.today())
        self.afternoons.doubt()
        self._first_game = self.games.next_number()
        self._first_afternoon = self.afternoons.next_number() + self.afternoons.is_open
        """The first game and afternoon to be dated in this run. `learn_time` redates them, and those after them."""
        self._position = database.position
        """When the database has moved on from here, somebody has played."""
        self.web_addresses: Callable[[], tuple[str, str] | None] = lambda: None
        """The phone page's addresses for playing and for watching, while it is served."""
        self.camera_address: Callable[[int], str | None] = lambda _table: None
        """The address that makes a phone a table's camera."""
        self.check_up: Callable[[], list[Finding]] = list
        self.has_login = False
        """Umpire is the service, so there is a login prompt that it can give way to."""
        self.camera_finder: CameraFinder | None = None
        self.wifi: Radio | None = None
        """Only an appliance has charge of its Wi-Fi."""
        self.faults: dict[str, str] = {}
        self.name_changes = 0
        self.switching_off = self.logging_in = self.restarting = False
        self.tables = {number: Table(self, flows, number) for number in TABLES}

    def tick(self) -> None:
        """Let time pass."""
        afternoons = self.afternoons
        if self.calendar.has_been_a_long_gap():
            self.calendar.note_play()
            if afternoons.is_open:
                afternoons.doubt()
                self.show_afresh()
            for table in self.tables.values():
                table.end_the_day()
        if self._position != self.database.position:
            self.calendar.note_play()
            afternoons.note_day(self.today())
            self._position = self.database.position
            # A game from the command line starts with no question, and a date that is known to be right answers it.
            has_begun_a_game = afternoons.in_doubt_from not in (None, self.games.next_number())
            if has_begun_a_game and self.calendar.is_sure and afternoons.day == self.today():
                afternoons.in_doubt_from = None
        for table in self.tables.values():
            table.tick()

    def learn_time(self, now: datetime) -> None:
        """Take a date that has been confirmed, and correct what has been dated in this run."""
        if days := (now.date() - date.fromisoformat(self.today())).days:
            afternoons = self.afternoons.redate(self._first_afternoon, days)
            self.database.write(self.games.redate(self._first_game, days), *afternoons)
        self.calendar.set(now)

    def correct_name(self, person: Person, typed: object) -> None:
        """Respell somebody's name everywhere, or raise Illegal if the name cannot be used."""
        name = typed_name(typed)
        if self.people.find(name, but_not=[person]):
            raise Illegal(_("Somebody else is called {name}. Add a surname or an initial", name=name))
        self.memory.set(NAME_WAS_CHANGED.of(person.number), True)
        self.database.write(*self._respell(replace(self.people[person.number], name=name)))
        self.show_afresh()

    def remove_person(self, person: Person) -> str:
        """Take somebody's name out of everything that is stored. Return what to tell, or raise a Problem."""
        erase_old_copies(self.database.folder)
        former = Person(person.number, _("Former player"), is_removed=True)
        self.database.purge(*self._respell(former), self.memory.erase_person(person.number))
        self.memory.set(NAME_WAS_CHANGED.of(person.number), True)
        self.show_afresh()
        return self._after_erasing(_("The name has been removed"))

    def _respell(self, person: Person) -> list[Statement]:
        self.name_changes += 1
        return [self.people.changing(person), *self.games.respell(person)]

    def _after_erasing(self, done: str) -> str:
        if self.database.trouble:
            return _("Not erased yet: the memory card cannot be written to. Leave Umpire switched on")
        if os.path.exists(self.database.folder / NAMES_FILE):
            return sentences(done, _("Your own file {file} is left as it is", file=NAMES_FILE))
        return done

    def show_afresh(self) -> None:
        for table in self.tables.values():
            table.show_afresh()

    def change_setting(self, key: str, value: object) -> None:
        if key == "language":
            self.speak_in(str(value))
        try:
            is_new = value != getattr(self.settings.now, key)
            self.settings.change(key, value)
            # A restart would lose what the card has not taken, so the setting then waits for the next start.
            self.restarting |= is_new and key in READ_AT_THE_START and not self.database.trouble
            self.faults.pop("settings", None)
        except Problem as problem:
            self.faults["settings"] = _("That setting will be forgotten: {why}", why=problem)

    def speak_in(self, language: str) -> None:
        try:
            languages.take_up(language, self.settings.path.parent)
            self.faults.pop("language", None)
        except Problem as problem:
            self.faults["language"] = str(problem)
        self.show_afresh()

    def switch_off(self) -> None:
        self.switching_off = True

    def leave_for_login(self) -> None:
        self.logging_in = True

    def restart(self) -> None:
        """Close everything and open it again, which puts a staged restore in place."""
        self.restarting = True

    def erase(self) -> str:
        """Forget all games, results, names and pictures. Return what to tell, or raise a Problem."""
        erase_old_copies(self.database.folder, and_also=kept_pictures.FOLDER)
        self.database.purge(*self.games.erase(), *self.afternoons.erase(), self.people.erase(), self.memory.erase())
        self._first_game = self._first_afternoon = 1
        for table in self.tables.values():
            table.put_game_away()
        return self._after_erasing(_("Everything is erased"))

    def _camera_warning(self, table: Table) -> str:
        """Say why a table has no camera. All screens show it, so the table is named unless only Table 1 is in use."""
        in_use = [other.number for other in self.tables.values() if other.flow or other.camera.name or other is table]
        if in_use != [1]:
            return _("No camera at Table {number}: {why}", number=table.number, why=table.camera.failure)
        return _("No camera: {why}", why=table.camera.failure)

    @property
    def warnings(self) -> list[str]:
        saving = {
            None: [],
            Trouble.CANNOT_WRITE: [_("Not saving: the memory card is full or locked")],
            Trouble.NEWER: [_("Not saving: the saved games need a later Umpire")],
            Trouble.UNREADABLE: [_("Not saving: Umpire is not allowed to read the saved games")],
        }[self.database.trouble]
        if self.database.has_no_room_for_snapshot and not saving:
            saving.append(_("The memory card is nearly full, or is failing"))
        if self.database.loss:
            saving.append(self.database.loss.in_brief)
        elif self.games.is_one_unplayable:
            saving.append(_("A saved game is damaged, and cannot be played on"))
        cameras = [self._camera_warning(table) for table in self.tables.values() if table.camera.failure]
        return [*saving, *cameras, *self.faults.values(), *self.settings.mistakes]
