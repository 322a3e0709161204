"""Walks through the device, naming each screen as it appears."""

import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from device.club.calendar import LONG_GAP
from device.flows.menus import first_start
from device.flows.menus.camera_choice import choose_camera
from device.flows.screens import PictureView
from device.flows.table import Table
from device.flows.table_camera import TableCamera
from device.flows.view import View
from device.gallery.player import Player
from device.gallery.radio import ObligingRadio
from device.problem import Finding, Verdict
from device.screen.status import Status
from device.sight.messages import CameraHealth, SeenCard
from device.virtual.drawing import Cube, Dial, Hand, cloth, photograph
from device.wording import _, symbol_names
from rules import Gather
from vision.dice.hues import COLOURS
from vision.dice.pieces import NUMBERS, Piece
from vision.dice.reading import DiceReading
from vision.evidence import Doubt, Evidence, Outcome
from vision.pictures import Picture, patch
from vision.sightings import SeenThrow

SIZES = ((320, 240), (480, 320), (800, 480), (1280, 720), (1920, 1080))
FOUR = ["Star", "Moon", "Sun", "Heart"]
EIGHT = ["Wilhelmina-Margarethe", "Zoë", "Ōta", "José María", "Дмитрий", "Siobhán", "Małgorzata", "Nguyễn Thị Ánh"]
"""Names that are hard to fit."""
PART_PLACED = 18  # markers left in the pile
Tour = Iterator[str]
"""It plays on, and stops with a name at each screen that is to be saved."""


def _four() -> list[str]:
    """FOUR, in the present language."""
    return list(symbol_names().values())[: len(FOUR)]


def _piece(shows: Outcome, outcomes: tuple[Outcome, ...], doubt: Doubt | None) -> Piece:
    """An unclear piece is given the one before it as a close runner-up."""
    log_odds = np.full(len(outcomes), -20.0)
    log_odds[outcomes.index(shows)], log_odds[outcomes.index(shows) - 1] = 0, -0.3 if doubt is Doubt.UNCLEAR else -15
    evidence = Evidence(outcomes, {"close look": 20.0, "close look's value": log_odds})
    return Piece(300, 300, 56, 20, evidence, None if doubt is Doubt.UNCLEAR else doubt, tint=(1 / 3,) * 3)


def show_throw(
    player: Player, doubt: Doubt | None, *values: int, colour: str | None = None, sure_number: int = 0
) -> None:
    """Report a throw as the camera would, for the cases that the virtual table never produces."""
    picture = photograph(cloth(), [Cube(300, 300, 20, value) for value in values[:1]])
    pieces = [_piece(value, NUMBERS, doubt) for value in values]
    pieces += [_piece(sure_number, NUMBERS, None)] if sure_number else []
    pieces += [_piece(colour, COLOURS, doubt)] if colour else []
    reading = DiceReading.of(pieces, None if pieces else Doubt.UNREAD, is_throw=True)
    player.sees(SeenThrow(0, reading, picture, patch(picture, 300, 300, 112, 160)))


def _play_on(player: Player, until: Callable[[], object]) -> None:
    chance = random.Random(3)
    while not until():
        player.saved.play(player.saved.state.random_event(chance.randrange))
    player.app.table.show_game(player.saved)
    player.app.step()


def _menus(player: Player) -> Tour:
    yield "home"
    player.pick(_("Gather the Markers"))
    yield "set-up"
    player.pick(_("Markers"))
    player.point_at("12")
    yield "markers"
    player.press("next")
    player.pick(_("Change the players"))
    yield "how-many"
    player.pick("3")
    yield "who"
    player.pick(_("Spell a new name"), "A", "D")
    player.press("left")
    yield "letters"
    player.press("fix", "fix", "fix")
    player.fix(_("Settings"))
    yield "settings"
    player.pick(_("Language"))
    yield "language"
    player.press("fix")
    player.pick(_("Erase names and games"))
    yield "erase"
    player.press("fix")
    address = "http://umpire.local:8080/?key="
    player.room.web_addresses = lambda: (address + "p" * 22, address + "w" * 22)
    player.app.step()
    player.pick(_("Show the phone code"))
    yield "phone-code"
    player.room.wifi = ObligingRadio()
    player.fix(_("Wi-Fi"))
    yield "wifi-off"
    player.press("next")
    yield "wifi-code"


class _TwoWebcams:
    def __init__(self) -> None:
        self._pictures = {
            "usb:0": photograph(cloth(), [Cube(300, 400, 20, 5), Dial(640, 320, 30)]),
            "usb:1": photograph(cloth() // 3, [Hand(480, 360)]),
        }

    def open_all(self) -> int:
        return len(self._pictures)

    def open_for_choice(self) -> None: ...

    def previews(self, table: Table) -> dict[str, Picture]:
        return self._pictures

    def choose(self, table: Table, name: str) -> None:
        table.camera = TableCamera(name)

    def place(self, tables: dict[str, int]) -> None: ...


def _first_day(player: Player) -> Tour:
    room, console = player.room, player.app.console
    room.camera_address = lambda _table: "http://umpire.local:8080/?key=" + "c" * 22
    choose_camera(console, _TwoWebcams())
    player.app.step()
    yield "choose-camera"
    player.pick(_("Use a phone"))
    yield "phone-camera"
    player.press("next")
    findings = [Finding("storage", Verdict.OK, "12 saved games"), Finding("camera", Verdict.FAULT, "check its cable")]
    room.check_up, room.has_login, room.wifi = lambda: findings, True, ObligingRadio()
    player.fix(_("Settings"), _("Check everything"))
    yield "check-up"
    player.press("fix")
    player.pick(_("Leave for a login"))
    yield "login"
    player.press("fix")
    player.pick(_("Wi-Fi"), _("Set the country"))
    yield "country"


def _lesson(player: Player, game: str) -> Tour:
    player.app.table.seat(player.room.people.each_named(_four()))
    player.pick(game, _("How to play"))
    while isinstance(view := player.view, PictureView) and view.step:
        yield str(view.step[0])
        player.press("next")


def _first_start(player: Player) -> Tour:
    first_start.guide_if_new(player.app.console)
    player.app.step()
    player.wait(0.5)
    yield "welcome"
    player.pick(_("Test it all first"))
    yield "buttons"
    player.press("next", "left", "right", "fix")
    player.wait(0.5)
    yield "aim"
    player.press("next", "next")
    player.wait(0.5)
    player.throw()
    yield "test-throw"


def _give_and_take(player: Player, names: list[str]) -> Tour:
    player.start("give-and-take", names)
    yield "throw"
    player.throw()
    yield "proposal"
    player.press("next")
    show_throw(player, Doubt.UNCLEAR, 5)
    yield "unsure"
    player.fix(_("Throw again"))
    show_throw(player, Doubt.COCKED, 3)
    yield "cocked"
    show_throw(player, None, 3, 4)
    yield "two-dice"
    show_throw(player, None, 2)
    show_throw(player, None, 6)
    yield "next-is-owed"
    player.press("next")
    yield "is-this-yours"
    player.pick(_("No"))
    player.press("fix")
    yield "fix"
    player.pick(_("More"))
    yield "fix-more"
    player.press("fix")
    player.undo()
    yield "undone"
    player.fix(_("Counters"), names[0], "9")
    yield "recount"
    player.press("fix", "fix", "fix")
    player.fix(_("Players"), names[1], _("Rests, or has left"))
    player.sees(CameraHealth(_("the camera has stopped; check its ribbon cable")))
    yield "resting-no-camera"
    player.sees(CameraHealth(""))
    _play_on(player, lambda: player.saved.state.over)
    yield "winner"
    player.pick(_("Sticker board"), _("Add a winner"), _("Bell"))
    yield "sticker-board"
    player.press("fix")
    player.clock.now += LONG_GAP.total_seconds()
    player.wait(0.1)
    yield "same-afternoon"
    player.pick(_("Yes, carry on"), _("Sticker board"))
    player.pick(_("End the afternoon"), _("Yes"))
    yield "champion"
    player.press("next")
    yield "next-time"


def _cards_by_hand(player: Player) -> Tour:
    player.start("give-and-take", _four(), pack="written")
    player.sees(CameraHealth(_("the webcam has stopped; check its cable")))
    player.pick("4")
    yield "turn"
    player.press("right")
    yield "chosen"
    player.press("next")
    yield "told"


def _gather(player: Player, names: list[str]) -> Tour:
    def game() -> Gather:
        assert isinstance(player.saved.state, Gather)
        return player.saved.state

    player.start("gather", names, colour="spinner", match=3)
    yield "who-starts"
    _play_on(player, lambda: game().pile < PART_PLACED)
    yield "throw"
    player.pick("4")
    player.point_at(_("green"))
    yield "place"
    player.fix(_("Counting"), player.saved.state.players[game().turn or 0])
    yield "counting-help"
    player.pick(_("Count with me"), _("Done"))
    player.press("fix", "next")
    player.wait(9)
    yield "counting"
    player.press("fix")
    yield "fix"
    player.press("fix", "next")
    _play_on(player, lambda: not game().pile)
    show_throw(player, None, 3, colour="green")
    yield "take"
    player.fix(_("Throw again"))
    show_throw(player, None, 1, colour="red")
    yield "from-whom"
    player.fix(_("Throw again"))
    show_throw(player, None, 6, colour="red")
    player.press("right")
    yield "take-chosen"
    player.fix(_("Finish now"), _("Yes"))
    yield "winner"


def _tray(player: Player) -> Tour:
    first, second = names = _four()[:2]
    player.start("gather", names, colour="screen")
    player.pick(*"61")
    player.fix(_("Counting"), first, _("Show me in the tray"), second, _("Ask me first"), _("Done"))
    player.press("fix")
    show_throw(player, None, 2)
    player.wait(0.2)
    player.drop_counters(1)
    yield "counting"
    player.wait(3)
    yield "one-more"
    player.drop_counters(1)
    yield "right"
    player.press("next")
    show_throw(player, None, 5)
    yield "how-many-dots"
    player.fix(_("Counting"), first, _("How it is going"))
    yield "record"
    player.app.console.close_all()
    player.start("give-and-take", _four(), pack="written", counters=2)
    player.fix(_("Count mine"))
    player.wait(0.2)
    player.drop_counters(1)
    yield "count-mine"
    player.press("fix", "fix")
    player.fix(_("Move one counter"))
    yield "move-one"
    player.app.console.close_all()
    player.fix(_("Pay in the tray"), _("On"))
    player.press("fix")
    show_throw(player, None, 2)
    player.sees(SeenCard(("give",)))
    yield "pay"


def _only_a_number_die(player: Player) -> Tour:
    player.start("gather", _four()[:3], minutes=10)
    player.pick(*"611")
    show_throw(player, None, 4)
    yield "offer"
    player.press("next")
    yield "spun"


def _shower_set_up(player: Player, names: list[str]) -> Tour:
    player.app.table.seat(player.room.people.each_named(names))
    player.pick(_("Meteor Shower"), _("Area"), _("A circle"))
    player.wait(0.3)
    yield "area"
    player.press("fix")
    player.pick(_("Start"))
    yield "magnets"
    player.press("next")
    for _name in names:
        player.settle()
        player.press("next")
    player.settle()
    yield "learning"


def _shower(player: Player, names: list[str]) -> Tour:
    yield from _shower_set_up(player, names)
    player.press("next")
    player.settle()
    yield "ready"
    player.press("next")
    yield "countdown"
    player.wait(3)
    yield "go"
    player.throw()
    player.wait(4)
    yield "score"
    player.press("right")
    yield "one-chain"
    player.press("left", "left", "next")
    yield "which-marble"
    player.press("next")
    yield "what-is-it"
    player.press("next")
    yield "amended"
    player.fix(_("Look again"))
    player.wait(1)
    player.press("next")
    yield "tidy"
    player.press("next")
    yield "play-on"
    player.undo()
    yield "undone"
    player.fix(_("Enter the chains"))
    yield "by-hand"
    player.press("next")
    yield "by-hand-chain"
    player.press("next")
    player.pick(_("No more chains"))
    player.fix(_("Finish now"), _("Yes"))
    yield "winner"
    player.press("next")
    player.settle()
    yield "count-away"


TOURS: dict[str, Callable[[Player], Tour]] = {
    "menus": _menus,
    "first-start": _first_start,
    "first-day": _first_day,
    "how-to-gather": lambda player: _lesson(player, _("Gather the Markers")),
    "how-to-give-and-take": lambda player: _lesson(player, _("Give and Take")),
    "how-to-shower": lambda player: _lesson(player, _("Meteor Shower")),
    "give-and-take-4": lambda player: _give_and_take(player, _four()),
    "give-and-take-8": lambda player: _give_and_take(player, EIGHT),
    "cards-by-hand": _cards_by_hand,
    "gather-2": lambda player: _gather(player, _four()[:2]),
    "gather-4": lambda player: _gather(player, [_("Star"), "さくら", "Ελπίδα", "Ярослава"]),
    "gather-8": lambda player: _gather(player, EIGHT),
    "tray": _tray,
    "only-a-number-die": _only_a_number_die,
    "shower-4": lambda player: _shower(player, EIGHT[:4]),
}


def screens(tour: str, language: str = "en") -> Iterator[tuple[str, View, Status]]:
    with tempfile.TemporaryDirectory() as data, closing(Player(Path(data), camera=True)) as player:
        player.room.today = lambda: "2026-01-01"
        player.room.change_setting("language", language)
        player.app.step()
        for name in TOURS[tour](player):
            at_rest = replace(player.app.status, pressed=None, virtual=None, progress=1, spin=1)
            yield f"{tour}-{name}", player.view, at_rest
