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
from device.buttons.presses import Button
from device.buttons.script import presses_in
from device.cameras.camera import Camera
from device.cameras.phone import PhoneCamera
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
from device.open_cameras import OpenCameras, may_be_virtual
from device.problem import Finding
from device.running import Press, RunningClock, run_in_step, run_live
from device.screen.opening import NoDisplay
from device.settings.declared import Settings, is_camera_name
from device.storage.lock import sole_use_of
from device.storage.restoring import finish_restore
from device.system import board
from device.virtual.table import VirtualTable
from device.web.service import WebService
from rules import GAMES, GiveAndTake, Illegal, MeteorShower

Tables = dict[int | None, TableFlags]
"""None stands for the table that the screen is at."""
Sources = dict[int | None, Camera]
Scripts = dict[int | None, list[tuple[float, Button]]]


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
    real = [
        f.camera.lower() for f in tables.values() if f.camera and f.camera.lower().startswith(("auto", "pi", "usb"))
    ]
    real = [f"{name}:0" if name in ("pi", "usb") else name for name in real]
    if any(real.count(name) > 1 and is_camera_name(name) for name in real):
        raise WrongCall("two tables have the same --camera; number them, as in usb:0 and usb:2")


def _cameras(
    args: argparse.Namespace, tables: Tables, settings: Settings, clock: Clock
) -> Iterator[tuple[int | None, Camera]]:
    for place, (number, flags) in enumerate(tables.items()):
        # The camera in the settings serves the first table only.
        asked, seed = flags.camera or ("none" if place else None), args.seed and args.seed + place
        if camera := assembly.choose_camera(asked, settings, clock, seed):
            yield number, camera


def _is_automatic(args: argparse.Namespace, settings: Settings) -> bool:
    """Say whether the camera is left to Umpire, and to what has been chosen in its menus."""
    if args.tables and None not in args.tables:
        return False
    return (args.tables.get(None, TableFlags()).camera or settings.camera).lower() == "auto"


def _check_up(data: Path, app: App) -> list[Finding]:
    from device.diagnosis import ChecksInPlay

    return list(ChecksInPlay(data, app).findings())


def _open_app(args: argparse.Namespace, tables: Tables, clock: Clock, parts: ExitStack) -> tuple[App, Sources]:
    parts.enter_context(sole_use_of(args.data))
    finish_restore(args.data)
    parts.enter_context(data_folder.logging_to(args.data))
    room = data_folder.open_room(args.data, clock, args.seed)
    parts.callback(room.database.close)
    cameras = dict(_cameras(args, tables, room.settings.now, clock))
    is_virtual = any(isinstance(camera, VirtualTable) for camera in cameras.values())
    if _is_automatic(args, room.settings.now) and not board.is_appliance():
        is_virtual = may_be_virtual(room)
    app = parts.enter_context(assembly.open_app(room, is_virtual, args.data / data_folder.VOICES, args.headless))
    for stop in (signal.SIGTERM, signal.SIGINT):
        earlier_handler = signal.signal(stop, lambda *_: app.stop())
        parts.callback(signal.signal, stop, earlier_handler)
    room.has_login = board.is_service()
    room.check_up = partial(_check_up, args.data, app)
    if first := next(iter(tables)):
        app.console.move_to(first)
    return app, cameras


def _bring_members(tables: Tables, app: App) -> None:
    room, places = app.room, dict[Person, Table]()
    for number, flags in tables.items():
        table = room.tables[number or app.table.number]
        for person in filter(None, map(room.people.find, flags.players or ())):
            if attendance.is_one_person(room, person) and places.setdefault(person, table) is not table:
                raise WrongCall(f"{person.name} cannot play at two tables; if they are two people, add a surname")
    for person, table in places.items():
        attendance.bring_unasked(room, table, person)


def _start_games(args: argparse.Namespace, tables: Tables, app: App) -> None:
    _bring_members(tables, app)
    answers = {key: answer for key, answer in (("colours", args.colours), ("pack", args.pack)) if answer}
    for table in app.room.tables.values():
        table.is_hands_free |= args.hands_free
    for number, flags in tables.items():
        if flags.players:
            app.room.tables[number or app.table.number].start(args.game, flags.players, **answers)
        if flags.record:
            app.after_step.append(Recorder(app, number, flags.record).update)


def _connect_scripts(app: App, scripts: Scripts, parts: ExitStack) -> Iterator[Press]:
    for number, presses in scripts.items():
        buttons = assembly.scripted_buttons(app, app.room.tables[number or app.table.number])
        parts.callback(buttons.close)
        yield from ((seconds, partial(buttons.strike, button)) for seconds, button in presses)


def _open_cameras(args: argparse.Namespace, app: App, sources: Sources, cameras: OpenCameras) -> None:
    room = app.room
    is_automatic = _is_automatic(args, room.settings.now)
    uses_menus = not (args.game or args.headless or any(flags.presses for flags in args.tables.values()))
    # A real camera does not move with the screen: it is above Table 1 until set-up finds otherwise.
    usual_table = app.table if args.game else room.tables[1]
    if is_automatic and uses_menus and not board.is_appliance() and not cameras.is_any_known(usual_table):
        app.console.move_to(usual_table.number)
        choose_camera(app.console, cameras)
    elif is_automatic:
        cameras.open_as_remembered(sources[None], usual_table)
    else:
        for number, source in sources.items():
            table = app.table if isinstance(source, Video | VirtualTable) else usual_table
            cameras.open(source, room.tables[number] if number else table)
    if any(isinstance(source, Video) for source in sources.values()):
        return
    named = [] if is_automatic else [room.tables[n] if n else usual_table for n in args.tables or [None]]
    if sources and all(isinstance(source, Stream | PhoneCamera) for source in sources.values()):
        cameras.open_attached(but_not_at=named)  # none of them can be open already, under another name
    cameras.open_phones_and_virtual(but_not_at=named)
    room.camera_finder = cameras
    if uses_menus and not app.console.is_in_a_menu:
        _greet(app, finds_tables=is_automatic and board.is_appliance())


def _greet(app: App, finds_tables: bool) -> None:
    if app.table.camera.is_phone:
        app.console.open(PhoneCode(app.console, first_start.guide_if_new))
    elif app.table.camera in app.cameras and not app.virtual:
        first_start.guide_if_new(app.console, finds_tables)


def _is_live(camera: str) -> bool:
    """Say whether its frames come on the real clock, which scripted presses must then keep to."""
    return is_camera_name(camera) and camera.lower() not in ("auto", "virtual", "none")


def _exit_status(app: App) -> int:
    if app.room.logging_in:
        return board.LOG_IN
    return board.SWITCH_OFF if app.room.switching_off and board.is_service() else 0


def run(args: argparse.Namespace) -> int:
    tables: Tables = args.tables or {None: TableFlags()}
    _check(args, tables)
    scripts = {number: presses_in(flags.presses) for number, flags in tables.items() if flags.presses}
    for record in (flags.record for flags in tables.values() if flags.record):
        check_record_file(record)
    named = [flags.camera for flags in tables.values() if flags.camera is not None]
    has_video, has_live_camera = not all(map(is_camera_name, named)), any(map(_is_live, named))
    in_step = args.headless and not has_live_camera and (has_video or (bool(scripts) and not args.web))
    cv2.setNumThreads(1 if in_step else max((os.cpu_count() or 1) // 2, 1))  # leave cores for the screen and the voice
    clock = SetClock() if in_step else RunningClock(running=False)
    with ExitStack() as parts:
        try:
            app, sources = _open_app(args, tables, clock, parts)
        except NoDisplay as advice:
            print(advice)
            return int(args.game is not None)  # with no game asked for, the advice is the answer
        cameras = parts.enter_context(closing(assembly.open_cameras(app, args.seed)))
        app.after_step.append(parts.enter_context(closing(WebService(app, args.web, cameras))).update)
        _start_games(args, tables, app)
        presses = list(_connect_scripts(app, scripts, parts))
        if not scripts:
            assembly.connect_buttons(app, parts)
        if isinstance(clock, SetClock):
            videos = {
                app.room.tables[n or app.table.number]: v.unpaced() for n, v in sources.items() if isinstance(v, Video)
            }
            run_in_step(app, clock, videos, presses)
        else:
            assembly.connect_wifi(app, parts)
            clock.start()  # only now, so that a slow start does not cost a video its first throws
            _open_cameras(args, app, sources, cameras)
            if args.headless and presses and has_live_camera and not has_video:
                presses.append((max(seconds for seconds, _press in presses), partial(app.inputs.put, app.stop)))
            run_live(app, cameras, presses)
    if app.room.restarting:  # to resume what the backup holds, and not to start the game that was asked for again
        resuming = {number: TableFlags(camera=flags.camera) for number, flags in args.tables.items()}
        return run(
            argparse.Namespace(**{**vars(args), "game": None, "pack": None, "colours": None, "tables": resuming})
        )
    return _exit_status(app)
