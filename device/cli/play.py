"""umpire play"""

import argparse
import os
import signal
from contextlib import ExitStack, closing

import cv2

from device import assembly, data_folder
from device.app import App
from device.buttons.script import Script
from device.cameras.camera import Camera
from device.cameras.video import Video
from device.cli.arguments import WrongCall
from device.cli.recording import Recorder, check_record_file
from device.clocks import Clock, SetClock
from device.flows.game_page import Plan
from device.flows.games.catalogue import FLOWS
from device.flows.menus import first_start
from device.running import RunningClock, run_in_step, run_live
from device.screen.opening import NoDisplay
from device.sight.lookout import Lookout
from device.storage.settings import is_camera_name
from device.system import board
from device.virtual.table import VirtualTable
from device.web.service import WebService
from rules import GAMES, Illegal, MeteorShower


def _plan(args: argparse.Namespace) -> Plan | None:
    if (args.game is None) != (args.players is None):
        raise WrongCall("--game and --players go together")
    if args.colours and args.game != MeteorShower.NAME:
        raise WrongCall("--colours is for --game shower")
    if args.game is None:
        return None
    if args.colours and len(args.colours) != len(args.players) + 1:
        raise WrongCall(f"--colours needs {len(args.players) + 1} colours: one for each player, then the neutral one")
    if len(set(args.players)) < len(args.players):
        raise WrongCall("two players have the same name")
    try:
        GAMES[args.game].start(args.players)
    except Illegal as error:
        raise WrongCall(str(error)) from error
    return Plan(args.players, {"colours": args.colours} if args.colours else {})


def _assemble(args: argparse.Namespace, clock: Clock, parts: ExitStack) -> tuple[App, Camera | None]:
    parts.enter_context(data_folder.sole_use_of(args.data))
    parts.enter_context(data_folder.logging_to(args.data))
    home = data_folder.open_household(args.data, clock, args.seed)
    parts.callback(home.library.database.close)
    camera = assembly.choose_camera(args.camera, home.settings.now, clock, args.seed)
    app = parts.enter_context(assembly.open_app(home, camera, args.data / data_folder.VOICES, args.headless))
    for stop in (signal.SIGTERM, signal.SIGINT):
        earlier_handler = signal.signal(stop, lambda *_: app.stop())
        parts.callback(signal.signal, stop, earlier_handler)
    app.after_step.append(parts.enter_context(closing(WebService(app, args.web))).update)
    if args.record:
        app.after_step.append(Recorder(app, args.record).update)
    return app, camera


def _play(app: App, camera: Camera | None, script: Script | None, parts: ExitStack) -> None:
    clock, buttons = app.home.clock, assembly.connect_buttons(app, scripted=script is not None)
    if buttons:
        parts.callback(buttons.close)
    if isinstance(clock, SetClock):
        run_in_step(app, clock, camera.unpaced() if isinstance(camera, Video) else None, script, buttons)
    elif camera:
        with closing(Lookout(camera, lambda: app.look, app.inputs.put, clock)) as lookout:
            run_live(app, lookout, script, buttons)
    else:
        run_live(app, None, script, buttons)


def run(args: argparse.Namespace) -> int:
    plan, script = _plan(args), Script(args.presses) if args.presses else None
    if args.record:
        check_record_file(args.record)
    is_video = args.camera is not None and not is_camera_name(args.camera)
    in_step = args.headless and (is_video or (script is not None and not args.web))
    cv2.setNumThreads(1 if in_step else max((os.cpu_count() or 1) // 2, 1))  # leave cores for the screen and the voice
    with ExitStack() as parts:
        try:
            app, camera = _assemble(args, SetClock() if in_step else RunningClock(), parts)
        except NoDisplay as advice:
            print(advice)
            return int(plan is not None)  # with no game asked for, the advice is the answer
        if plan:
            app.table.news = ""
            FLOWS[args.game].begin(app.table, plan)
        elif camera and not script and not isinstance(camera, Video | VirtualTable):
            first_start.guide_if_new(app.table)
        _play(app, camera, script, parts)
    return board.SWITCH_OFF if app.home.switching_off and board.is_service() else 0
