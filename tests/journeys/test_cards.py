"""Give and Take with real cards under the camera."""

import pytest

from device.flows.view import Photo
from device.gallery.tours import show_throw
from device.sight.messages import CameraHealth
from device.virtual import table
from device.virtual.cards import Design
from rules import Card, Throw

FOUR = ["Star", "Moon", "Sun", "Heart"]


@pytest.mark.parametrize("pack", ["written", "printed"])
def test_a_turn_is_one_throw_one_card_and_one_press(watched, pack):
    watched.start("give-and-take", FOUR, pack=pack, counters=50)
    played = []
    for _ in range(6):
        watched.throw()
        assert watched.view.buttons.next == "Done"
        played += Throw(watched.table.showing["number"]), Card(watched.table.showing["card"])
        watched.press("next")
    assert list(watched.saved.record.events) == played


def test_a_card_that_was_asked_about_is_known_after_the_shuffle(watched, monkeypatch):
    monkeypatch.setattr(table, "written_pack", lambda: [Design(5, "spades", "give"), Design(4, "diamonds", "take")])
    watched.start("give-and-take", FOUR, pack="written", counters=50)
    for is_new in (True, True, False, False):
        watched.throw()
        watched.wait(2)
        assert ("The word and the colour disagree" in watched.view.note) == is_new
        assert isinstance(watched.view.tokens[0], Photo) == (watched.view.buttons.next == "Yes")
        watched.press("next")
        assert watched.saved.record.events[-1] == Card(watched.table.showing["card"])


def test_undo_takes_back_what_the_turn_taught_of_its_card(watched, monkeypatch):
    monkeypatch.setattr(table, "written_pack", lambda: [Design(5, "spades", "give")])
    watched.start("give-and-take", FOUR, pack="written", counters=50)
    watched.throw()
    watched.wait(2)
    watched.pick("DO NOTHING")
    assert [known.says for known in watched.app.table.camera.known_cards] == ["nothing"]
    watched.undo()
    assert watched.app.table.camera.known_cards == ()


def test_throwing_again_keeps_the_card(watched):
    watched.start("give-and-take", FOUR, pack="written", counters=50)
    watched.throw()
    card = watched.table.showing["card"]
    watched.fix("Throw again")
    watched.pick("4")
    assert watched.saved.record.events[-2:] == (Throw(4), Card(card))


def test_a_card_that_is_never_seen_gets_a_hint(player):
    player.sees(CameraHealth(""))
    player.start("give-and-take", FOUR, pack="written")
    show_throw(player, None, 3)
    player.wait(30)
    assert player.heard[-1] == "Star, turn a card. Then choose it with the arrows."
