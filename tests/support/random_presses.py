"""Presses buttons at random, and checks that nothing crashes, traps the players, or makes or loses a piece."""

import random
from itertools import pairwise

from device.flows.menus.fix_list import MOST_ENTRIES
from device.gallery.player import Player
from device.gallery.tours import show_throw
from device.sight.messages import CameraHealth, LookForMarbles, SeenCard
from device.wording import _
from rules import Recount
from rules.give_and_take import CARDS
from vision.evidence import Doubt
from vision.marbles.reading import Marble, MarbleReading, Rival, link
from vision.sightings import SeenMarbles, Snapshot

MOST_PRESSES_BACK = 14  # the button test takes ten, as it tries FIX too, and the camera pages lie under it


def _random_marbles(chance: random.Random, look: LookForMarbles) -> MarbleReading:
    colours = look.known.names

    places = ((60 + 90 * (number % 9), 60 + 90 * (number // 9)) for number in range(chance.randrange(30)))
    marbles = [Marble(x, y, 15, chance.choice(colours), (90, 90, 90)) for x, y in places]
    pairs = [link(a, b) for a, b in pairwise(marbles)]
    others = [Rival(chance.random(), ((m.place, chance.choice([None, *colours])),)) for m in marbles]
    rivals = (rival for rival in others + [Rival(chance.random(), gap=gap) for gap in pairs] if chance.random() < 0.1)
    links = frozenset(pair for pair in pairs if chance.random() < 0.6)
    return MarbleReading(tuple(marbles), links, rivals=tuple(rivals))


def _camera_does_something(player: Player, chance: random.Random) -> None:
    look = player.app.look
    if chance.random() < 0.2:
        player.sees(CameraHealth(chance.choice(["", "", "unplugged"])))
    elif isinstance(look, LookForMarbles):
        reading, snapshot = _random_marbles(chance, look), Snapshot(player.table.picture)
        rolled, handled = chance.random() < 0.7, chance.random() < 0.3
        player.sees(SeenMarbles(reading, snapshot, player.clock(), rolled, handled, look.request))
    elif chance.random() < 0.2:
        player.sees(SeenCard(tuple(chance.sample(CARDS, 3)), chance.choice([None, None, Doubt.UNCLEAR])))
    elif look:
        dice = [chance.randint(1, 6) for _ in range(chance.choice([0, 1, 1, 1, 2]))]
        show_throw(
            player,
            chance.choice([None, None, Doubt.CUT, Doubt.COCKED, Doubt.UNCLEAR]),
            *dice,
            colour=chance.choice([None, "red", "green", "purple"]),
        )


def _check_way_out(player: Player) -> None:
    console = player.app.console
    for _press in range(MOST_PRESSES_BACK):
        if len(console.pages) > 1:
            player.press("fix")
    assert len(console.pages) == 1, f"FIX does not lead back from {player.view.instruction!r}"
    player.press("fix")
    assert len(player.view.options) <= MOST_ENTRIES
    if _("Switch off") not in player.view.options:
        player.pick(_("More"))
    assert _("Switch off") in player.view.options, f"FIX offers no way out of {console.pages[0].view().instruction!r}"
    player.press("fix")


def press_at_random(player: Player, seed: int, presses: int) -> set[str]:
    """Return the instructions that were shown."""
    chance, shown = random.Random(seed), set()
    for _press in range(presses):
        if chance.random() < 0.1:
            _camera_does_something(player, chance)
        if chance.random() < 0.01:
            _check_way_out(player)
        player.press(chance.choice(["next"] * 8 + ["right"] * 5 + ["left"] * 3 + ["fix"] * 2))
        shown.add(player.view.instruction)
        assert player.view.instruction
        assert player.view.buttons.next
        assert player.view.buttons.fix
        saved = player.app.table.saved
        for step in saved.steps[-1:] if saved else ():
            before, after = (sum(heap.count for heap in game.heaps) for game in (step.before, step.after))
            assert before == after or step.before.POINTS or isinstance(step.events[0], Recount), step
    return shown
