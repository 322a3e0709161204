"""Give and Take with real cards under the camera."""

import pytest

from device.flows.view import Photo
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
        assert watched.view.next_means == "Done"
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
        assert isinstance(watched.view.tokens[0], Photo) == (watched.view.next_means == "Yes")
        watched.press("next")
        assert watched.saved.record.events[-1] == Card(watched.table.showing["card"])
