"""The right champion, on the right day."""

from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from device import data_folder
from device.flows import attendance
from device.system import board
from device.web import afternoon as page
from device.web.organiser import Organiser
from rules import Card, Finish, Rest, Throw

QUESTION = "Is it still the same afternoon?"
WEEK = timedelta(weeks=1)


@pytest.fixture(autouse=True)
def wall(monkeypatch):
    """The computer's own time, which is right unless a test says otherwise."""
    wall = SimpleNamespace(time=datetime(2030, 3, 4, 14), is_right=True)
    monkeypatch.setattr(data_folder, "datetime", SimpleNamespace(now=lambda: wall.time))
    monkeypatch.setattr(board, "has_the_right_time", lambda: wall.is_right)
    return wall


def win(player, winner, loser="Zed", table=1):
    at = player.room.tables[table]
    at.start("give-and-take", [winner, loser], counters=1)
    at.flow.commit(Throw(1), Card("take"))
    player.app.step()


def counts(board):
    return {person.name: count for person, count in board.items()}


def past(room):
    return [(afternoon.day, counts(afternoon.board)) for afternoon in room.afternoons.ended()]


def organise(player, action, **request):
    answer = Organiser(player.room, None).change({"action": action, **request})
    player.app.step()
    return answer


@pytest.mark.parametrize(
    ("doings", "stickers"),
    [
        ("win take undo win", 1),
        ("win take undo replay", 1),
        ("win win take undo", 1),
        ("win win take take undo", 0),
        ("give win take undo", 1),
        ("win give take undo", 0),
        ("win take give undo", 0),
        ("win take win undo replay", 1),
        ("take win", 1),
    ],
)
def test_a_sticker_that_is_taken_back_and_a_win_that_is_undone_cost_only_one(player, switch_on, doings, stickers):
    room, ada = player.room, player.room.people.member_named("Ada")
    ways = {
        "win": lambda: win(player, "Ada"),
        "undo": player.undo,
        "replay": lambda: player.play(Throw(1), Card("take")),
        "give": lambda: room.afternoons.change_stickers(ada, 1),
        "take": lambda: room.afternoons.change_stickers(ada, -1),
    }
    for doing in doings.split():
        ways[doing]()
    assert switch_on().room.afternoons.board()[ada] == stickers


@pytest.mark.parametrize("moves", [[], [Throw(3), Card("nothing")]])
def test_a_game_that_is_finished_before_anything_has_moved_has_no_result(player, moves):
    win(player, "Ada")
    player.pick("Play again")
    if moves:
        player.play(*moves)
    player.fix("Finish now", "Yes")
    assert (player.view.instruction, "does not count" in player.view.note) == ("Nobody wins this time", True)
    games = player.room.games
    assert (counts(player.room.afternoons.board()), len(games.results()), games.count_results()) == ({"Ada": 1}, 1, 1)


@pytest.mark.parametrize("gap", ["a restart", "a sleeping laptop", "a Pi left on"])
def test_next_week_the_device_asks_and_last_weeks_champion_stays_there(player, switch_on, wall, gap):
    win(player, "Ada")
    wall.time += WEEK
    if gap == "a restart":
        player = switch_on()
    player.wait(WEEK.total_seconds() if gap == "a Pi left on" else 0)
    assert player.view.instruction == QUESTION
    player.press("next")
    assert "Ada is the Champion Taker" in player.view.note
    win(player, "Ben")
    attendance.end_afternoon(player.room)
    assert past(player.room) == [("2030-03-11", {"Ben": 1}), ("2030-03-04", {"Ada": 1})]


def test_after_a_power_cut_one_press_carries_on(player, switch_on):
    win(player, "Ada")
    player.start("give-and-take", ["Ada", "Ben"])
    player = switch_on()
    assert player.view.instruction == QUESTION
    player.press("next")
    assert (player.view.instruction, counts(player.room.afternoons.board())) == ("Ada, throw the die", {"Ada": 1})


def test_nothing_is_asked_in_a_long_afternoon_or_with_none_open_or_of_children(player, switch_on, wall):
    for _hour in range(5):
        win(player, "Ada")
        player.wait(3600)
        assert player.view.instruction != QUESTION
    player.start("gather", ["Star", "Moon"])
    assert switch_on().view.instruction != QUESTION
    player = switch_on()
    attendance.end_afternoon(player.room)
    player.app.table.put_game_away()
    assert switch_on().view.instruction != QUESTION


@pytest.mark.parametrize("later", [timedelta(), WEEK])
def test_a_game_from_the_command_line_starts_at_once_and_counts_for_the_right_afternoon(player, switch_on, wall, later):
    win(player, "Ada")
    wall.time += later
    player = switch_on()
    player.start("give-and-take", ["Ben", "Zed"], counters=1)
    assert player.view.instruction == "Ben, throw the die"
    player.play(Throw(1), Card("take"))
    assert (player.view.instruction == QUESTION) == bool(later)
    if later:
        player.pick("No, a new one")
        assert (past(player.room), counts(player.room.afternoons.board())) == ([("2030-03-04", {"Ada": 1})], {"Ben": 1})


def test_the_organiser_is_asked_before_anyone_is_ticked(player, switch_on):
    organise(player, "add", names=["Ada"], here=True)
    player = switch_on()
    asked = organise(player, "arrive", person=1)
    assert (asked["outcome"], asked["text"]) == ("question", QUESTION)
    organise(player, **dict(asked["answers"])["No, a new one"])
    assert (len(past(player.room)), player.room.afternoons.here()) == (1, [])
    assert player.view.instruction != QUESTION


def days(room):
    return [result.day for result in room.games.results()] + [day for day, _board in past(room)]


def test_a_date_that_is_known_to_be_right_is_never_rewritten(player, wall):
    win(player, "Ada")
    attendance.end_afternoon(player.room)
    assert organise(player, "time", now="2031-01-01T12:00", sure=True) == {"outcome": "noted"}
    wall.time += WEEK
    organise(player, "time", now=str(wall.time))
    assert (days(player.room), player.room.today()) == (["2030-03-04"] * 2, "2030-03-11")


def test_a_slow_pi_is_put_right_after_a_question_and_only_once(switch_on, wall):
    wall.is_right, today = False, "2030-12-09"
    win(player := switch_on(), "Ada")
    asked = organise(player, "time", now=f"{today}T15:00")
    assert (asked["text"], days(player.room)) == (f"Is today {today}?", ["2030-03-04"])
    organise(player, **asked["answers"][0][1])
    assert organise(player, "time", now="2029-01-01T12:00") == {"outcome": "noted"}  # another tablet, which is wrong
    player = switch_on()
    assert player.room.today() == today
    player.pick("No, a new one")
    win(player, "Ben")
    organise(player, "time", now="2030-12-16T15:00", sure=True)
    attendance.end_afternoon(player.room)
    assert days(player.room) == ["2030-12-16", today] * 2


@pytest.fixture
def two_tables(player):
    """Ada, Ben and Cy are in a game at Table 2, and Di is waiting."""
    organise(player, "add", names=["Ada", "Ben", "Cy", "Di"], here=True)
    player.room.tables[2].start("give-and-take", ["Ada", "Ben", "Cy"])
    return player.room.tables


def test_somebody_in_a_game_is_seated_elsewhere_only_by_leaving_it(player, two_tables):
    asked = organise(player, "seat", person=1, table=1)
    assert (asked["text"], two_tables[1].next_players) == ("Ada is playing at Table 2", [])
    organise(player, **asked["answers"][0][1])
    assert (set(two_tables[2].saved.state.resting), [p.name for p in two_tables[1].next_players]) == ({0}, ["Ada"])


def test_the_device_asks_too_before_it_takes_somebody_from_another_table(player, two_tables):
    player.start("give-and-take", ["Di", "Star"])
    player.fix("Seat a newcomer", "Ada")
    assert player.view.instruction == "Ada is playing at Table 2"
    player.pick("Leaves now")
    assert (set(two_tables[2].saved.state.resting), two_tables[1].next_players[-1].name) == ({0}, "Ada")


def playing(room):
    games = {n: table.saved.state for n, table in room.tables.items() if table.saved and not table.saved.state.over}
    return {number: [game.players[seat] for seat in game.playing] for number, game in games.items()}


@pytest.mark.parametrize("way", ["carrying on", "undoing a rest", "undoing a hand-over", "undoing a win"])
def test_nobody_comes_back_to_a_game_without_leaving_the_one_that_they_are_in(player, way):
    room = player.room
    organise(player, "add", names=["Ada", "Ben", "Cy", "Di", "Eve"], here=True)
    player.start("give-and-take", ["Ada", "Di", "Eve"], counters=9)
    player.play(Throw(1), Card("take"))
    {
        "carrying on": room.tables[1].put_game_away,
        "undoing a rest": lambda: player.play(Rest(0)),
        "undoing a hand-over": lambda: player.saved.hand_over(0, room.people.named("Flo")),
        "undoing a win": lambda: player.play(Finish()),
    }[way]()
    room.tables[2].start("give-and-take", ["Ada", "Ben", "Cy"])
    player.app.step()
    before = playing(room)
    for answer, games in (("Back", before), ("Leaves now", {1: ["Ada", "Di", "Eve"], 2: ["Ben", "Cy"]})):
        player.app.console.close_all()
        player.app.step()
        player.pick("Carry on a game") if way == "carrying on" else player.undo()
        assert player.view.instruction == "Ada is playing at Table 2"
        player.pick(answer)
        assert playing(room) == games


@pytest.mark.parametrize("choices", [("Play again",), ("Choose another game", "Play again")])
def test_a_game_does_not_start_unasked_with_somebody_who_has_gone_back_to_another(player, two_tables, choices):
    player.start("give-and-take", ["Di", "Star"])
    player.play(Finish())
    two_tables[1].seat(player.room.people.each_named(["Ada", "Di"]))
    player.pick(*choices, "Leaves now")
    assert playing(player.room) == {1: ["Ada", "Di"], 2: ["Ben", "Cy"]}


def test_the_command_line_puts_a_member_in_only_one_game(player, two_tables, umpire, data, tmp_path, switch_on):
    (presses := tmp_path / "presses.txt").write_text("1 left")
    play = ["play", "--data", data, "--headless", "--camera", "none", "--presses", presses, "--game", "give-and-take"]
    player.close()
    assert umpire(*play, "--players", "Di,Star", "--table", "3", "--players", "di,Moon").status == 2
    assert umpire(*play, "--players", "Ada,Star", "--table", "3", "--players", "Di,Star").status == 0
    room = switch_on().room
    assert (playing(room), room.games.find(1).state.over) == ({1: ["Ada", "Star"], 3: ["Di", "Star"]}, False)


def test_seating_everyone_leaves_those_in_a_game_at_their_table(player, two_tables):
    organise(player, "seat", person=1, table=None)
    organise(player, "seat everyone", tables=2)
    assert {person.name for person in two_tables[2].next_players} >= {"Ada", "Ben", "Cy"}


def test_last_weeks_unfinished_game_holds_nobody_at_its_table(player, two_tables, switch_on):
    attendance.end_afternoon(player.room)
    assert organise(switch_on(), "seat", person=1, table=1)["text"] == "Ada sits at Table 1"


def test_last_weeks_game_holds_its_players_once_it_is_played_on(player, two_tables, switch_on, wall):
    attendance.end_afternoon(player.room)
    wall.time += WEEK
    player = switch_on()
    player.room.tables[2].flow.commit(Throw(1), Card("take"))
    player.app.step()
    assert organise(player, "seat", person=1, table=1)["text"] == "Ada is playing at Table 2"


def test_a_game_that_outlasts_the_afternoon_has_its_sticker_shown_and_begins_no_new_one(player, switch_on):
    win(player, "Ada")
    player.start("give-and-take", ["Ben", "Zed"], counters=1)
    attendance.end_afternoon(player.room)
    player.play(Throw(1), Card("take"))
    feed = page.feed(player.room, lambda table: player.view)
    assert (feed["ended"]["number"], [(line["name"], line["count"]) for line in feed["stickers"]]) == (1, [("Ben", 1)])
    assert switch_on().view.instruction != QUESTION
