import random
import re

import pygame
import pytest

from device.buttons.presses import Button
from device.flows.console import Controls
from device.flows.games.catalogue import FLOWS
from device.flows.menus.first_page import console_at
from device.flows.view import Emblem
from device.gallery.tours import show_throw

FOUR = ["Star", "Moon", "Sun", "Heart"]


@pytest.fixture
def spelling(player):
    player.start("give-and-take", FOUR)
    player.fix("Players", "Star", "Gives the seat", "Spell")
    return player


@pytest.fixture
def tablet(player):
    return console_at(player.room, player.app.table, Controls.TOUCH)


def tap(console, *labels):
    for label in labels:
        console.pick(next(n for n, option in enumerate(console.view().options) if option.startswith(label)))


def test_the_grid_has_accents_capitals_spaces_and_delete(spelling):
    spelling.pick("Done")
    assert "Choose a letter first" in spelling.heard[-1]
    spelling.pick(*"ZOE", *["Accent"] * 4, "Space", "Space", *"MCK", "Accent", *"AX", "Delete", *"Y-O'N")
    assert spelling.view.typed == "Zoë McKay-O'N"
    spelling.pick("Done")
    assert spelling.saved.state.players[0] == "Zoë McKay-O'N"


def test_the_arrows_grey_what_they_pass_and_after_a_slip_still_reach_every_key(spelling):
    spelling.press("left")
    passed = [key for key, row in zip(spelling.view.options, spelling.view.choices.rows, strict=True) if row.is_passed]
    assert (spelling.view.choice, passed[0], passed[-1]) == ("E", "N", "Done")
    reached = set()
    for _ in range(40):
        spelling.press("right")
        reached.add(spelling.view.choice)
    assert reached == set(spelling.view.options)


def test_a_keyboard_types_a_name_and_f_is_fix_again_afterwards(spelling, monkeypatch):
    def strike(key, text=""):
        events = [pygame.event.Event(pygame.KEYDOWN, key=key)]
        events += [pygame.event.Event(pygame.TEXTINPUT, text=text)] if text else []
        monkeypatch.setattr(spelling.app.display, "events", lambda: [events.pop(0) for _ in list(events)])
        spelling.app.step()

    for letter in "fifi Tøx":
        strike(ord(letter.lower()), letter)
    strike(pygame.K_BACKSPACE)
    strike(pygame.K_RETURN)
    assert spelling.saved.state.players[0] == "Fifi Tø"
    strike(pygame.K_f, "f")
    assert spelling.view.instruction == "What needs fixing?"


def test_letters_that_are_typed_before_the_grid_is_drawn_are_not_lost(player, monkeypatch):
    player.start("give-and-take", FOUR)
    player.fix("Seat a newcomer")
    player.point_at("Spell")
    events = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in (pygame.K_RETURN, pygame.K_f)]
    monkeypatch.setattr(player.app.display, "events", lambda: [*events, pygame.event.Event(pygame.TEXTINPUT, text="f")])
    player.app.step()
    assert player.view.typed == "F"


def test_a_tablet_types_a_whole_name_and_one_that_cannot_be_seen_is_refused(player, tablet):
    player.start("give-and-take", FOUR)
    tablet.press(Button.FIX)
    tap(tablet, "Seat a newcomer", "Spell")
    tablet.type("\u200b")
    assert (tablet.view().typed, player.room.people.members) == ("", [])
    tablet.type("Дмитрий")
    assert player.app.table.next_players[-1].name == "Дмитрий"


def test_a_spelt_name_gets_a_picture_of_its_own_which_can_be_changed(spelling, switch_on):
    spelling.pick(*"JO", "Done")
    spelling.fix("Players", "Moon", "Gives the seat", "Spell", *"AL", "Done")
    assert [seat.picture for seat in spelling.view.seats[:2]] == ["egg", "flower"]
    spelling.fix("Players", "Jo", "Choose a picture")
    assert spelling.view.choices.rows[0].picture == Emblem("star")
    spelling.pick("Kite")
    assert switch_on().view.seats[0].picture == "kite"


@pytest.mark.parametrize("game", FLOWS)
@pytest.mark.parametrize("presses", range(4))
def test_fix_and_next_change_nothing(player, game, presses):
    player.start(game, FOUR)
    player.fix("Rest a player", "Moon")
    player.press(*["right", "next", "right"][:presses])
    player.app.console.close_all()
    steps = list(player.saved.steps)
    player.press("fix")
    assert any(option.startswith("Undo") for option in player.view.options)
    assert len(player.view.options) <= 9
    player.press("next")
    assert player.saved.steps == steps


def test_a_game_that_ended_before_the_last_switch_off_is_reopened_only_after_a_yes(player, switch_on):
    player.start("give-and-take", FOUR)
    player.fix("Finish now", "Yes")
    again = switch_on()
    again.fix("Undo the finish")
    assert (again.view.instruction, again.view.choice) == ("Reopen the last game?", "No")
    again.press("next")
    assert again.saved.state.over
    again.pick("Undo", "Yes")
    assert not again.saved.state.over


def test_by_hand_all_three_cards_show_and_no_order_is_spoken_until_one_is_chosen(player):
    player.start("give-and-take", FOUR, pack="written")
    player.pick("4")
    lettered = " ".join(line.text for line in player.app.drawn.lettered)
    assert all(word in lettered for word in ("GIVE", "TAKE", "NOTHING"))
    player.press("right", "right")
    assert player.heard[-2:] == ["Card: GIVE.", "Card: TAKE."]
    player.press("next")
    assert player.heard[-1].startswith("Star, take 4 from Heart. Moon, throw the die.")


def test_a_tablet_shows_a_corrected_colour_before_it_is_saved(player, tablet):
    player.start("gather", FOUR)
    player.pick(*"6111")
    show_throw(player, None, 4, colour="red")
    tablet.press(Button.FIX)
    tap(tablet, "It was blue")
    assert (tablet.view().spoken, len(player.saved.steps)) == ("Star, put 4 on blue.", 4)


def test_a_finger_that_picks_200_markers_is_warned(player, tablet):
    tap(tablet, "Gather", "Markers", "200")
    assert "This can take hours" in tablet.view().spoken


@pytest.mark.parametrize("game", FLOWS)
def test_a_tablet_is_never_told_of_buttons_that_it_does_not_have(player, tablet, game):
    chance, words = random.Random(5), set()
    player.start(game, FOUR, **({"pack": "written"} if game == "give-and-take" else {}))
    for _ in range(700):
        view = tablet.view()
        words |= {view.instruction, view.note, view.spoken, *view.options, *(row.note for row in view.choices.rows)}
        if view.options and chance.random() < 0.6:
            tablet.pick(chance.randrange(len(view.options)))
        else:
            tablet.press(chance.choice([Button.NEXT, Button.NEXT, Button.FIX]))
        player.clock.now += 3
    assert len(words) > 150
    assert [text for text in words if re.search(r"arrow|NEXT|FIX|Left:|[Pp]ress\b", text)] == []


def test_the_champion_is_announced_with_the_final_board(player):
    for name in ("Star", "Star", "Moon"):
        player.fix("Sticker board", "Add a winner", name)
        player.press("fix", "fix")
    player.fix("Sticker board", "End the afternoon", "Yes")
    assert player.heard[-1] == "Star is the Champion Taker! Star has 2 and Moon has 1."
    assert [(seat.name, seat.total) for seat in player.view.seats] == [("Star", 2), ("Moon", 1)]


def test_back_from_the_letters_returns_to_that_seat(player):
    player.pick("Gather", "Change the players", "3", "Star", "Spell", "A")
    player.press("fix")
    assert player.view.instruction == "Who is next after Star, clockwise?"


def test_a_volume_that_was_only_being_tried_goes_back_when_a_tablet_closes_the_menu(player):
    player.start("give-and-take", FOUR)
    tablet, before = console_at(player.room, player.app.table, Controls.TOUCH), player.room.settings.now.volume
    player.fix("Settings", "Volume")
    player.point_at("0%")
    assert player.room.settings.now.volume == 0
    tablet.throw()
    tablet.press(Button.NEXT)
    assert (player.app.console.is_in_a_menu, player.room.settings.now.volume) == (False, before)


def test_fix_puts_a_tried_volume_back_but_not_one_that_the_organiser_has_set_meanwhile(player):
    before = player.room.settings.now.volume
    player.fix("Settings", "Volume")
    player.press("left", "fix")
    assert player.room.settings.now.volume == before
    player.pick("Volume")
    player.room.change_setting("volume", 30)
    player.press("fix")
    assert player.room.settings.now.volume == 30
