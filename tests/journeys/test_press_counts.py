"""How many presses the everyday jobs take on four buttons, for somebody who takes the short way round a list."""

import itertools
from statistics import mean

import pytest

from device.flows.choices import Search
from device.flows.menus import first_start
from device.gallery.tours import EIGHT, show_throw
from rules import Throw
from rules.gather import COLOURS

FOUR = ["Star", "Moon", "Sun", "Heart"]
SIX_LETTERS = ["Margot", "Alfred", "Daniel", "Connie", "Bertha", "Lionel", "Yvonne", "Zainab", "Jacqui", "Wojtek"]


class Counted:
    def __init__(self, player):
        self.player, self.presses = player, 0

    def press(self, *buttons):
        self.presses += len(buttons)
        self.player.press(*buttons)
        return self

    def point_at(self, label):
        options = self.player.view.options
        wanted = options.index(label if label in options else next(o for o in options if o.startswith(label)))
        while ahead := wanted - self.player.view.chosen:
            wraps = not isinstance(self.player.app.console.pages[-1], Search) and 2 * abs(ahead) > len(options)
            self.press("right" if (ahead > 0) != wraps else "left")
        return self

    def pick(self, *labels):
        for label in labels:
            self.point_at(label).press("next")
        return self

    def fix(self, *labels):
        return self.press("fix").pick(*labels)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    ("game", "answer", "prompt"),
    [("Gather", "A spinner", "Star, throw to see who starts"), ("Give", "Our own", "Star, throw the die")],
)
def test_from_the_first_start_to_the_first_throw(watched, players, game, answer, prompt):
    first_start.guide_if_new(watched.app.console)
    watched.wait(0.3)
    counted = Counted(watched).pick("Let us play", game, f"Start with {players}", answer).press("fix")
    assert (watched.view.instruction, len(watched.view.seats)) == (prompt, players)
    assert counted.presses <= 10


def test_from_the_first_start_to_the_first_shower(watched):
    first_start.guide_if_new(watched.app.console)
    watched.wait(0.3)
    counted = Counted(watched).pick("Let us play", "Meteor", "Start with 4").press("fix", "next")
    for _ in range(30):  # the marbles are learnt as they are shown
        if watched.app.table.saved is None:
            watched.wait(1)
    counted.press("next")
    assert (watched.view.instruction, counted.presses <= 10) == ("Ready", True)


@pytest.mark.parametrize("game", ["gather", "give-and-take", "shower"])
@pytest.mark.parametrize("left", ["at the winner", "at the first page", "unfinished"])
def test_the_same_group_plays_the_same_game_next_time(switch_on, game, left):
    last_week = switch_on()
    last_week.room.today = lambda: "2026-01-01"
    last_week.start(game, ["Ada", "Ben", "Cy"])
    if left != "unfinished":
        last_week.fix("Finish now", "Yes", *["Choose another game"] * (left == "at the first page"))
    counted = Counted(player := switch_on())
    counted.press(*["fix"] * (left == "unfinished")).pick("Play again")
    assert counted.presses <= 2
    if player.app.console.is_in_a_menu:
        player.pick("We will take care")  # of the magnets, which is never left out
    assert (player.saved.number, player.saved.state.NAME, player.saved.state.players) == (2, game, ("Ada", "Ben", "Cy"))


def test_a_new_name_of_six_letters(player):
    player.start("give-and-take", FOUR[:2])
    for name in SIX_LETTERS:
        player.fix("Players", player.saved.state.players[1], "Gives the seat", "Spell")
        counted = Counted(player).pick(*name.upper(), "Done")
        assert player.saved.state.players[1] == name
        assert counted.presses <= 30, name


def test_correcting_a_number_or_a_colour_that_the_camera_was_sure_of(player):
    """Every wrong value is taken to be as likely as any other, which is the worst case."""
    player.start("gather", FOUR, markers=200)
    player.pick(*"6111")
    extra = []
    for thrown in [*(Throw(n, "red") for n in (1, 2, 3, 5, 6)), *(Throw(4, c) for c in COLOURS if c != "red")]:
        show_throw(player, None, 4, colour="red")
        counted = Counted(player)
        if thrown.colour == "red":
            counted.pick(str(thrown.number))
        else:
            counted.fix(f"It was {thrown.colour}")
        assert player.saved.record.events[-1] == thrown
        assert f"put {thrown.number} on {thrown.colour}" in player.heard[-1]
        extra.append(counted.presses - 1)
    assert mean(extra) <= 2


@pytest.mark.parametrize(("players", "seat"), [(players, seat) for players in (3, 4) for seat in range(players)])
def test_resting_a_player(player, players, seat):
    player.start("give-and-take", FOUR[:players])
    player.press("right", "next")
    counted, by_name = Counted(player).press("fix"), f"Rest {FOUR[seat]}"
    counted.pick(*([by_name] if by_name in player.view.options else ["Rest a player", FOUR[seat]]))
    assert player.saved.state.resting == {seat}
    assert counted.presses <= 4


def presses_to_move_a_counter(player):
    """Return the presses that each move takes, by its label."""
    player.fix("Move one counter")
    moves, presses, before = player.view.options, {}, player.saved.state
    for move in moves:
        player.app.console.close_all()
        presses[move] = Counted(player).fix("Move one counter", move).presses
        giver, taker = (before.players.index(name.removesuffix("'s red")) for name in move.split(" to "))
        changes = [new - old for old, new in zip(before.totals, player.saved.state.totals, strict=True)]
        assert changes == [(seat == taker) - (seat == giver) for seat in before.seats]
        player.saved.undo()
        player.app.table.show_game(player.saved)
    return presses


@pytest.mark.parametrize(
    ("players", "most", "moment"),
    [
        *((3, 6, moment) for moment in ("a throw is awaited", "a move is on show", "another table plays")),
        (2, 5, "a throw is awaited"),
        (4, 7, "a throw is awaited"),
        (6, 8, "a throw is awaited"),
    ],
)
def test_moving_a_counter_between_any_two_players_with_no_camera(player, players, most, moment):
    if moment == "another table plays":
        player.room.tables[2].start("give-and-take", "AB")
    player.start("give-and-take", EIGHT[:players], pack="written")
    player.pick("2", "GIVE")
    if moment == "a move is on show":
        player.pick("1")
        player.point_at("TAKE")
    presses = presses_to_move_a_counter(player)
    assert (len(presses), max(presses.values())) == (players * (players - 1), most)


def test_moving_a_marker_between_any_two_children_with_no_camera(player):
    player.start("gather", FOUR[:3])
    player.pick(*"611", "2", "red", "3", "red", "4", "red")
    presses = presses_to_move_a_counter(player)
    assert (len(presses), max(presses.values())) == (6, 6)


def test_seating_any_of_thirty_members(data, switch_on):
    members = ["".join(parts) for parts in itertools.product(("Al", "Bet", "Dor", "Jo", "Mar", "Ros"), "aeiou")]
    data.mkdir()
    (data / "names.txt").write_text("\n".join(members), "utf-8")
    player = switch_on()
    player.start("give-and-take", FOUR)
    for name in members:
        counted = Counted(player).fix("Seat a newcomer", name)
        *others, newcomer = player.app.table.next_players
        assert (newcomer.name, counted.presses <= 8) == (name, True)
        player.app.table.seat(others)


def test_fix_and_next_go_round_the_tables_that_are_playing(player):
    for number, names in ((1, "AB"), (2, "CD"), (4, "EF")):
        player.room.tables[number].start("give-and-take", names)
    visited = []
    for _ in range(3):
        player.press("fix", "next")
        visited.append(player.app.table.number)
    assert visited == [2, 4, 1]
