import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.club.people import People
from device.club.saved_game import Occasion
from device.club.saved_games import SavedGames
from device.storage.database import Database
from rules import GAMES, Finish, Heap, Illegal, Record, Recount, Rejoin, Rename, Rest, Won

NAMES = ["Star", "Moon", "Sun", "Heart", "Zoë", "Ōta", "Leaf", "Bell"]
every_game = pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)


def pieces(game):
    return sum(heap.count for heap in game.heaps)


def random_play(kind, seed, most=120):
    """Yield each event with the state after it, with people resting and coming back."""
    chance = random.Random(seed)
    game = kind.start(NAMES[: chance.randint(2, kind.MOST_PLAYERS)], {"markers": chance.randint(7, 15)})
    yield None, game
    for _ in range(most):
        seat = chance.choice(game.seats)
        coming_or_going = Rejoin(seat) if seat in game.resting else Rest(seat)
        event = coming_or_going if chance.random() < 0.03 else game.random_event(chance.randrange)
        game = game.play(event).state
        yield event, game
        if game.over:
            return


@every_game
@given(seed=st.integers(0, 2**32))
def test_no_piece_is_made_or_lost_and_the_turn_is_with_somebody_playing(kind, seed):
    games = [game for _, game in random_play(kind, seed)]
    if not kind.POINTS:
        assert {pieces(game) for game in games} == {pieces(games[0])}
    assert all(game.turn is None or game.turn in game.playing for game in games)


@every_game
@given(seed=st.integers(0, 2**32))
def test_a_written_record_replays_to_the_same_state(kind, seed):
    events, games = zip(*random_play(kind, seed), strict=True)
    assert Record.parse(Record(games[0], events[1:]).text().split("\n")).replay() == games[-1]


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_undo_gives_back_each_earlier_state_also_after_reopening(kind, seed, data):
    events, games = zip(*random_play(kind, seed, most=40), strict=True)
    people = People(database := Database(data))
    saved = SavedGames(database, people).new_game(
        games[0], people.each_named(games[0].players), Occasion(1, "", {}, "")
    )
    for event in events[1:]:
        saved.play(event)
    for earlier in reversed(games[:-1]):
        saved.undo()
        assert saved.state == SavedGames(database, people).game(saved.number).state == earlier
    database.close()


@every_game
def test_nothing_follows_the_end(kind):
    step = kind.start(NAMES[:2]).play(Finish())
    assert step.happenings == (Won(step.state.winners),)
    with pytest.raises(Illegal, match="already over"):
        step.state.play(Finish())


@every_game
def test_the_last_one_playing_wins(kind):
    game = kind.start(NAMES[:3]).play(Rest(0)).state.play(Rest(2)).state
    assert (game.over, game.winners) == (True, (1,))


@every_game
def test_a_newcomer_takes_over_a_seat(kind):
    before = kind.start(NAMES[:2])
    after = before.play(Rename(1, "Ada")).state
    assert (after.players, after.totals) == (("Star", "Ada"), before.totals)


@every_game
@pytest.mark.parametrize("event", [Rest(5), Rest(-1), Rejoin(0), Rename(0, " "), Recount((Heap(0, "mauve", 1),))])
def test_corrections_that_make_no_sense_are_refused(kind, event):
    with pytest.raises(Illegal):
        kind.start(NAMES[:2]).play(event)
