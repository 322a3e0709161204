"""umpire play"""

import argparse
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import cv2

from device import assembly, data_folder
from device.app import App
from device.buttons.script import presses_in
from device.cameras.camera import Camera
from device.cameras.stream import Stream
from device.cameras.video import Video
from device.cli.flags import TableFlags, WrongCall
from device.cli.recording import Recorder, check_record_file
from device.clocks import Clock, SetClock
from device.club.people import Person
from device.flows import attendance
from device.flows.menus import first_start
from device.flows.menus.camera_choice import PhoneCode, choose_camera
from device.flows.table import Table
from device.flows.table_camera import PHONE, VIRTUAL
from device.open_cameras import OpenCameras, may_be_virtual
from device.problem import Finding
from device.running import Press, RunningClock, run_in_step, run_live
from device.screen.opening import NoDisplay
from device.settings.declared import is_camera_name
from device.storage.lock import sole_use_of
from device.storage.restoring import finish_restore
from device.system import board
from device.web.service import WebService
from rules import GAMES, GiveAndTake, Illegal, MeteorShower

Tables = dict[int | None, TableFlags]
"""None stands for the table that the screen is at."""
OFF_THE_CLOCK = ("auto", "virtual", "none")  # with any other camera, scripted presses must keep to the real clock


def _check_players(args: argparse.Namespace, players: list[str]) -> None:
    if args.colours and len(args.colours) != len(players) + 1:
        raise WrongCall(f"--colours needs {len(players) + 1} colours: one for each player, then the neutral one")
    if len(set(players)) < len(players):
        raise WrongCall("two players have the same name")
    try:
        GAMES[args.game].start(players)
    except Illegal as error:
        raise WrongCall(str(error)) from error


def _check(args: argparse.Namespace, tables: Tables) -> None:
    seatings = [flags.players for flags in tables.values() if flags.players is not None]
    if bool(args.game) != bool(seatings):
        raise WrongCall("--game and --players go together")
    if args.colours and args.game != MeteorShower.NAME:
        raise WrongCall("--colours is for --game shower")
    if args.pack and args.game != GiveAndTake.NAME:
        raise WrongCall("--pack is for --game give-and-take")
    for players in seatings:
        _check_players(args, players)
    records = [os.path.realpath(flags.record) for flags in tables.values() if flags.record]
    if len(set(records)) < len(records):
        raise WrongCall("each table needs a --record file of its own")
    cameras = [flags.camera.lower() for flags in tables.values() if flags.camera and is_camera_name(flags.camera)]
    attached = [name for name in cameras if name.startswith(("auto", "pi", "usb"))]
    if len({f"{name}:0" if name in ("pi", "usb") else name for name in attached}) < len(attached):
        raise WrongCall("two tables have the same --camera; number them, as in usb:0 and usb:2")


def _check_up(data: Path, app: App) -> list[Finding]:
    from device.diagnosis import ChecksInPlay

    return list(ChecksInPlay(data, app).findings())


class _Play:
    """One run of the device, as the flags ask for it. Making it checks them, and changes nothing."""

    app: App

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._tables: Tables = args.tables or {None: TableFlags()}
        _check(args, self._tables)
        self._scripts = {number: presses_in(flags.presses) for number, flags in self._tables.items() if flags.presses}
        for flags in self._tables.values():
            if flags.record:
                check_record_file(flags.record)
        named = [flags.camera for flags in self._tables.values() if flags.camera is not None]
        self._has_video = not all(map(is_camera_name, named))
        self._has_live_camera = any(is_camera_name(name) and name.lower() not in OFF_THE_CLOCK for name in named)
        self._sources: dict[int | None, Camera] = {}

    def run(self, parts: ExitStack) -> None:
        """`parts` closes all that is opened."""
        args = self._args
        has_an_end = self._has_video or (self._scripts and not args.web)
        in_step = args.headless and has_an_end and not self._has_live_camera
        cv2.setNumThreads(1 if in_step else max((os.cpu_count() or 1) // 2, 1))  # the screen and voice need cores too
        clock = SetClock() if in_step else RunningClock(running=False)
        app = self.app = self._open_app(clock, parts)
        cameras = parts.enter_context(closing(assembly.open_cameras(app, args.seed)))
        app.after_step.append(parts.enter_context(closing(WebService(app, args.web, cameras))).update)
        self._start_games()
        presses = list(self._connect_scripts(parts))
        if not self._scripts:
            assembly.connect_buttons(app, parts)
        if isinstance(clock, SetClock):
            videos = {self._table(n): video.unpaced() for n, video in self._sources.items() if isinstance(video, Video)}
            run_in_step(app, clock, videos, presses)
            return
        assembly.connect_wifi(app, parts)
        clock.start()  # only now, so that a slow start does not cost a video its first throws
        self._open_cameras(cameras)
        if args.headless and presses and self._has_live_camera and not self._has_video:
            presses.append((max(seconds for seconds, _press in presses), partial(app.inputs.put, app.stop)))
        run_live(app, cameras, presses)

    def _table(self, number: int | None) -> Table:
        return self.app.room.tables[number] if number else self.app.table

    def _open_app(self, clock: Clock, parts: ExitStack) -> App:
        args = self._args
        parts.enter_context(sole_use_of(args.data))
        finish_restore(args.data)
        parts.enter_context(data_folder.logging_to(args.data))
        room = data_folder.open_room(args.data, clock, args.seed)
        parts.callback(room.database.close)
        settings = room.settings.now
        for place, (number, flags) in enumerate(self._tables.items()):
            name = flags.camera or ("none" if place else settings.camera)  # the setting serves the first table only
            seed = None if args.seed is None else args.seed + place
            if source := assembly.choose_camera(name, settings, clock, seed):
                self._sources[number] = source
        # The camera may be left to Umpire, and so to what has been chosen in its menus.
        self._is_automatic = None in self._tables and (self._tables[None].camera or settings.camera).lower() == "auto"
        if self._is_automatic and not board.is_appliance():
            is_virtual = may_be_virtual(room)
        else:
            is_virtual = any(source.name == VIRTUAL for source in self._sources.values())
        app = parts.enter_context(assembly.open_app(room, is_virtual, args.data / data_folder.VOICES, args.headless))
        for stop in (signal.SIGTERM, signal.SIGINT):
            earlier_handler = signal.signal(stop, lambda *_: app.stop())
            parts.callback(signal.signal, stop, earlier_handler)
        room.has_login = board.is_service()
        room.check_up = partial(_check_up, args.data, app)
        if first := next(iter(self._tables)):
            app.console.move_to(first)
        return app

    def _bring_members(self) -> None:
        room, places = self.app.room, dict[Person, Table]()
        for number, flags in self._tables.items():
            table = self._table(number)
            for person in filter(None, map(room.people.find, flags.players or ())):
                if attendance.is_one_person(room, person) and places.setdefault(person, table) is not table:
                    raise WrongCall(f"{person.name} cannot play at two tables; if they are two people, add a surname")
        for person, table in places.items():
            attendance.bring_unasked(room, table, person)

    def _start_games(self) -> None:
        args = self._args
        self._bring_members()
        answers = {key: answer for key, answer in (("colours", args.colours), ("pack", args.pack)) if answer}
        for table in self.app.room.tables.values():
            table.is_hands_free |= args.hands_free
        for number, flags in self._tables.items():
            if flags.players:
                self._table(number).start(args.game, flags.players, **answers)
            if flags.record:
                self.app.after_step.append(Recorder(self.app.room, partial(self._table, number), flags.record).update)

    def _connect_scripts(self, parts: ExitStack) -> Iterator[Press]:
        for number, presses in self._scripts.items():
            buttons = parts.enter_context(closing(assembly.scripted_buttons(self.app, self._table(number))))
            yield from ((seconds, partial(buttons.strike, button)) for seconds, button in presses)

    def _open_cameras(self, cameras: OpenCameras) -> None:
        app, room = self.app, self.app.room
        uses_menus = not (self._args.game or self._args.headless or self._scripts)
        # A real camera does not move with the screen: it is above Table 1 until set-up finds otherwise.
        usual_table = app.table if self._args.game else room.tables[1]
        if not self._is_automatic:
            for number, source in self._sources.items():
                is_real = source.name not in (Video.name, VIRTUAL)
                cameras.open(source, usual_table if is_real and not number else self._table(number))
        elif uses_menus and not board.is_appliance() and not cameras.is_any_known(usual_table):
            app.console.move_to(usual_table.number)
            choose_camera(app.console, cameras)
        else:
            cameras.open_as_remembered(self._sources[None], usual_table)
        if self._has_video:
            return
        # The tables that the flags and the settings say nothing of have what was chosen in the menus.
        named = [] if self._is_automatic else [room.tables[n] if n else usual_table for n in self._tables]
        if self._sources and all(source.name in (Stream.name, PHONE) for source in self._sources.values()):
            cameras.open_attached(but_not_at=named)  # none of them can be open already, under another name
        cameras.open_phones_and_virtual(but_not_at=named)
        room.camera_finder = cameras
        if not uses_menus or app.console.is_in_a_menu:
            return
        if app.table.camera.is_phone:
            app.console.open(PhoneCode(app.console, first_start.guide_if_new))
        elif app.table.camera in app.cameras and not app.virtual:
            first_start.guide_if_new(app.console, finds_tables=self._is_automatic and board.is_appliance())


def run(args: argparse.Namespace) -> int:
    play = _Play(args)
    try:
        with ExitStack() as parts:
            play.run(parts)
    except NoDisplay as advice:
        print(advice)
        return int(args.game is not None)  # with no game asked for, the advice is the answer
    room = play.app.room
    if room.restarting:  # to resume what is stored, and not to start the game that was asked for again
        args.game = args.pack = args.colours = None
        args.tables = {number: TableFlags(camera=flags.camera) for number, flags in args.tables.items()}
        return run(args)
    if room.logging_in:
        return board.LOG_IN
    return board.SWITCH_OFF if room.switching_off and board.is_service() else 0
