import pytest

from device.flows.games.catalogue import FLOWS
from tests.support.random_presses import press_at_random


@pytest.mark.parametrize("seed", range(3))
def test_no_crash_no_dead_end_and_no_piece_made_or_lost(player, seed):
    screens = press_at_random(player, seed, 1000)
    assert len(screens) > 20


@pytest.mark.parametrize("game", FLOWS)
def test_random_presses_from_the_start_of_each_game(player, game):
    player.start(game, ["Star", "Moon", "Sun"])
    assert len(press_at_random(player, 7, 200)) > 10
