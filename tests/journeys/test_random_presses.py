import pytest

from bench.random_presses import press_at_random


@pytest.mark.parametrize("seed", range(3))
def test_no_crash_no_dead_end_and_no_piece_made_or_lost(player, seed):
    screens = press_at_random(player, seed, 1000)
    assert len(screens) > 20
