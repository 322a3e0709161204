"""Plays four-player games of Meteor Shower on the virtual table, and checks each score against the simulator's."""

from collections import Counter

from device.flows.screens import PhotoView
from device.gallery.player import Player
from rules import MeteorShower
from rules.shower import MARBLES_EACH

Score = list[dict[str, int]]


def play_shower(player: Player) -> tuple[Score, Score]:
    """Return what each player holds at the end, by the device and by the simulator."""
    player.start("shower", ["Star", "Moon", "Sun", "Heart"])
    while not player.saved.state.over:
        player.settle()
        player.press("next")
        player.wait(3)
        player.throw()
        for _ in range(10):
            if not isinstance(player.view, PhotoView):
                player.wait(0.5)
        rounds = len(player.saved.steps)
        player.press("next")
        assert len(player.saved.steps) == rounds + 1, player.view.spoken
    game, marbles = player.saved.state, player.table.marbles
    assert isinstance(game, MeteorShower)
    assert player.table.relaid == 0, "the marbles left on the table differed from the device's count"
    marbles.collect(game.colours[:-1])
    device = [{colour: n for colour, n in zip(game.colours, held, strict=True) if n} for held in game.held]
    return device, [dict(Counter({own: MARBLES_EACH}) + marbles.gains[own]) for own in game.colours[:-1]]
