"""umpire play"""

import argparse
import logging
import os
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import cv2

from device import assembly
from device.app import App
from device.buttons import pins
from device.buttons.pins import ButtonBox
from device.buttons.script import Script
from device.cameras.camera import Camera
from device.cameras.video import Video
from device.cli.arguments import WrongCall
from device.files.writing import check_writable, write_whole
from device.flows.game_page import Plan
from device.flows.games.catalogue import FLOWS
from device.flows.menus import first_start
from device.problem import Problem
from device.running import RunningClock, SetClock, run_in_step, run_live
from device.screen.displays import Display, NoDisplay, open_display
from device.sight.lookout import Lookout
from device.storage.saved_game import SavedGame
from device.system import board
from device.system.voice import Voice
from device.virtual.table import VirtualTable
from device.web.service import WebService
from device.wording import _
from rules import GAMES, Illegal, MeteorShower

log = logging.getLogger(__name__)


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


class _Recorder:
    """Keeps a file equal to the record of the first game that is played."""

    def __init__(self, app: App, path: Path) -> None:
        self._app, self._path = app, path
        self._saved: SavedGame | None = None
        self._written: object = None

    def update(self) -> None:
        on_table = self._app.home.game_at(self._app.table.table)
        if on_table and (on_table.number == self._saved.number if self._saved else not on_table.state.over):
            self._saved = on_table
        if self._saved is None or self._written is self._saved.state:
            return
        self._written = self._saved.state
        try:
            write_whole(self._path, self._saved.record.text())
            self._app.home.faults.pop("record", None)
        except Problem as problem:
            log.warning("%s", problem)
            self._app.home.faults["record"] = str(problem)


def _buttons(app: App, scripted: bool) -> ButtonBox | None:
    if not scripted and not board.pi_model():
        return None
    try:
        return ButtonBox(
            pins.mock_pins() if scripted else pins.header_pins(), app.home.settings.now, app.home.clock, app.inputs.put
        )
    except Problem as problem:
        log.warning("playing without the buttons: %s", problem)
        app.home.faults["buttons"] = _("No buttons: {why}", why=problem)
        return None


def _assemble(args: argparse.Namespace, clock: assembly.Clock, parts: ExitStack) -> tuple[App, Camera | None]:
    parts.enter_context(assembly.sole_use_of(args.data))
    parts.enter_context(assembly.logging_to(args.data))
    home = assembly.open_household(args.data, clock, args.seed)
    parts.callback(home.library.database.close)
    settings = home.settings.now
    usual = settings.camera if assembly.CAMERA_NAMES.fullmatch(settings.camera.lower()) else "auto"
    camera = assembly.choose_camera(args.camera or usual, settings, clock, args.seed)
    virtual = camera if isinstance(camera, VirtualTable) else None
    if args.headless:
        return App(home, Display(), lambda _text: None, virtual), camera
    display = open_display(settings, bool(board.pi_model() or board.is_service()), virtual is not None)
    voice = parts.enter_context(closing(Voice(home.settings, args.data / assembly.VOICES)))
    app = App(home, display, voice.say, virtual)

    def mention_silence() -> None:
        if voice.failure:
            app.table.tell(_("I cannot speak, so please read the screen"))
            app.after_step.remove(mention_silence)

    app.after_step.append(mention_silence)
    return app, camera


def run(args: argparse.Namespace) -> int:
    plan, script = _plan(args), Script(args.presses) if args.presses else None
    if args.record:
        check_writable(args.record)
    is_video = args.camera is not None and not assembly.CAMERA_NAMES.fullmatch(args.camera.lower())
    in_step = args.headless and (is_video or (script is not None and not args.web))
    clock = SetClock() if in_step else RunningClock()
    cv2.setNumThreads(1 if in_step else max((os.cpu_count() or 1) // 2, 1))  # leave cores for the screen and the voice
    with ExitStack() as parts:
        try:
            app, camera = _assemble(args, clock, parts)
        except NoDisplay as advice:
            print(advice)
            return int(plan is not None)  # with no game asked for, the advice is the answer
        for stop in (signal.SIGTERM, signal.SIGINT):
            parts.callback(signal.signal, stop, signal.signal(stop, lambda *_: setattr(app, "stopping", True)))
        web = parts.enter_context(closing(WebService(app, args.web)))
        if buttons := _buttons(app, script is not None):
            parts.callback(buttons.close)
        if plan:
            app.table.news = ""
            FLOWS[args.game].begin(app.table, plan)
        elif camera and not script and not isinstance(camera, Video | VirtualTable):
            first_start.guide_if_new(app.table)
        app.after_step += [web.update, *([_Recorder(app, args.record).update] if args.record else [])]
        if isinstance(clock, SetClock):
            run_in_step(app, clock, camera.unpaced() if isinstance(camera, Video) else None, script, buttons)
        else:
            lookout = Lookout(camera, lambda: app.look, app.inputs.put, clock) if camera else None
            if lookout:
                parts.callback(lookout.close)
            run_live(app, lookout, script, buttons)
    return board.SWITCH_OFF if app.home.switching_off and board.is_service() else 0
