"""Exporting again brings a game's own record up to date, and never replaces another's."""

import pytest

from rules import Card, Throw
from tests.support.corruptions import files_in

FIRST = "00001-give-and-take.jsonl"


@pytest.fixture
def export(umpire, data, tmp_path):
    def exported():
        assert umpire("export", tmp_path / "out", "--data", data).status == 0
        return files_in(tmp_path / "out")

    return exported


@pytest.mark.parametrize(("players", "number"), [(["Ada", "Ben"], 3), (["Cy", "Di"], 2)])
def test_games_that_are_numbered_alike_after_erasing_get_files_of_their_own(player, export, players, number):
    player.start("give-and-take", ["Ada", "Ben"])
    player.play(Throw(2), Card("give"))
    old = export()
    player.room.erase()
    player.start("give-and-take", players)
    for _ in range(2):
        player.play(Throw(number), Card("give"))
        files = export()
        assert files == {**old, "00001-give-and-take-2.jsonl": player.saved.record.text().encode()}


def test_a_game_that_was_played_on_undone_or_renamed_keeps_its_one_file(player, export):
    player.start("give-and-take", ["Ada", "Ben"])
    room = player.room
    for change in (
        lambda: None,
        lambda: player.play(Throw(2), Card("give")),
        lambda: [player.saved.undo(), player.play(Throw(3), Card("take"))],
        lambda: player.saved.hand_over(1, room.people.named("Cy")),
        lambda: room.correct_name(room.people.find("Ada"), "Adah"),
        lambda: room.remove_person(room.people.find("Cy")),
    ):
        change()
        assert export() == {FIRST: player.saved.record.text().encode()}


def test_a_file_that_is_no_record_is_left_alone(player, export, tmp_path):
    player.start("give-and-take", ["Ada", "Ben"])
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / FIRST).write_text("my notes")
    assert (export()[FIRST], len(export())) == (b"my notes", 2)
