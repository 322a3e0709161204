"""A person is the same however their name is typed, and is not the same as everyone else of that name."""

import pytest

from device.web import spreadsheets


def win(player, winner, loser):
    player.start("give-and-take", [winner, loser], pack="written", counters=1)
    player.pick("1", "TAKE")


def board(player):
    return {person.name: count for person, count in player.room.afternoons.board().items()}


def play_again(player):
    player.fix("Finish now", "Yes")
    player.pick("Play again")
    return player.saved.state.players


@pytest.fixture
def club(data, switch_on):
    data.mkdir()
    (data / "names.txt").write_text("Jo\nWilhelmina\nBen\n", "utf-8")
    return switch_on()


def test_a_name_is_one_person_however_it_is_typed(player):
    for name in ("O'Neil", "O\u2019Neil", "o'neil"):
        win(player, name, "Ben")
        assert player.saved.record.start.players[0] == name
    assert board(player) == {"O'Neil": 3}


def test_two_people_of_one_name_have_their_own_stickers(club):
    win(club, "Jo", "Ben")
    win(club, "Ben", "Jo")
    win(club, "Ben", "Jo")
    club.pick("Sticker board", "Add a winner")
    club.spell("Jo")
    assert club.view.instruction == "I know one Jo. Is it you?"
    club.pick("No, somebody else")
    assert board(club) == {"Jo": 1, "Ben": 2, "Jo 2": 1}
    club.pick("End the afternoon", "Yes")
    assert club.view.instruction == "Ben is the Champion Taker!"


def test_a_corrected_name_reaches_everything_and_the_turn_in_progress_stands(club, switch_on):
    win(club, "Jo", "Ben")
    club.start("give-and-take", ["Ben", "Star"])
    club.fix("Players", "Ben", "Gives the seat", "Jo")
    club.press("right")
    club.room.correct_name(club.room.people.find("Jo"), "Joy")
    club.app.step()
    (restarted := switch_on()).pick("Yes, carry on")
    for player in (club, restarted):
        room = player.room
        assert (player.view.instruction[:4], player.view.buttons.next, board(player)) == ("Joy,", "Done", {"Joy": 1})
        assert [person.name for person in room.people.members] == ["Ben", "Joy", "Wilhelmina"]
        assert [person.name for person in player.app.table.next_players] == ["Joy", "Star"]
        assert b"Joy and Ben,Joy" in spreadsheets.as_csv(spreadsheets.games(room))
        assert all('"Joy"' in room.games.game(number).record.text() for number in (1, 2))


def test_a_name_cannot_be_corrected_to_somebody_elses(club):
    club.fix("Settings", "Names", "Jo", "Correct the name")
    club.pick("Delete", "Delete", "B", "E", "N", "Done")
    assert "Somebody else is called Ben" in club.view.note
    club.pick("O", "Done")
    assert [person.name for person in club.room.people.members] == ["Ben", "Beno", "Wilhelmina"]


def test_a_removed_name_leaves_no_trace_and_does_not_come_back(club, switch_on, data):
    win(club, "Wilhelmina", "Ben")
    club.fix("Settings", "Names", "Wilhelmina", "Remove", "Yes")
    again = switch_on()
    assert ([person.name for person in again.room.people.members], board(again)) == (["Ben", "Jo"], {})
    assert [person.name for person in again.app.table.next_players] == ["Ben"]
    assert again.view.instruction == "Former player wins!"
    assert not any(b"Wilhelmina" in path.read_bytes() for path in data.glob("umpire.*"))


def test_a_name_added_to_the_file_later_is_taken_in_and_erased_ones_are_not(club, switch_on, data):
    club.fix("Settings", "Erase", "Yes")
    (data / "names.txt").write_text("Jo\nWilhelmina\nBen\nÉmile\nFay\n", "utf-8")
    assert [person.name for person in switch_on().room.people.members] == ["Émile", "Fay"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_somebody_who_has_left_is_not_dealt_back_in_when_a_newcomer_joins(club, order):
    club.start("give-and-take", ["Star", "Moon", "Sun"])
    for step in order:
        club.fix("Players", *(("Moon", "Rests"), ("Somebody new", "Jo"))[step])
    assert play_again(club) == ("Star", "Sun", "Jo")


def test_somebody_who_is_back_or_whose_leaving_was_undone_keeps_their_place(club):
    club.start("give-and-take", ["Star", "Moon", "Sun", "Heart"])
    club.fix("Players", "Moon", "Rests")
    club.fix("Players", "Sun", "Gives the seat", "Ben")
    club.fix("Players", "Somebody new", "Jo")
    club.fix("Undo")
    club.fix("Players", "Moon", "Is back")
    assert play_again(club) == ("Star", "Moon", "Sun", "Heart", "Jo")


def test_the_winner_of_a_seat_that_was_handed_over_is_among_the_players(club):
    club.start("give-and-take", ["Star", "Moon"], pack="written", counters=1)
    club.fix("Players", "Star", "Gives the seat", "Jo")
    club.pick("1", "TAKE")
    assert b'"Star, Moon and Jo",Jo' in spreadsheets.as_csv(spreadsheets.games(club.room))
    assert board(club) == {"Jo": 1}


def test_an_afternoon_that_has_ended_cannot_be_undone(club):
    win(club, "Jo", "Ben")
    club.pick("Sticker board", "End the afternoon", "Yes", "Thank you")
    club.press("fix")
    assert not any(option.startswith("Undo") for option in club.view.options)
    assert [person.name for person in club.room.afternoons.last().champions] == ["Jo"]
