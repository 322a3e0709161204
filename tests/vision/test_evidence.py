import numpy as np
import pytest

from vision.evidence import Doubt, Evidence, Verdict, verdict

WEIGHTS = {"network": 1.0, "count": 2.0}


def evidence(**clues):
    return Evidence((1, 2, 3), {name: np.array(clue, float) for name, clue in clues.items()}, WEIGHTS)


def test_clues_add_up_to_odds_against_no_piece():
    chances = evidence(network=np.log([1, 4, 2])).chances
    assert chances == pytest.approx({2: 4 / 8, 3: 2 / 8, 1: 1 / 8, None: 1 / 8})


def test_a_second_source_can_overturn_a_close_call_and_leaves_the_first_as_runner_up():
    assert evidence(network=[0, 5, 4]).adding({"count": np.array([0, 0, 1])}).guesses == [3, 2, 1]


def test_the_same_look_many_times_is_no_surer_than_once():
    look = evidence(network=[0, 2, 1])
    assert Evidence.pooled([look] * 5, [1] * 5).chances == pytest.approx(look.chances)


def test_a_sharp_look_outweighs_a_blurred_one():
    blurred, sharp = evidence(network=[3, 0, 0]), evidence(network=[0, 2, 0], count=[0, 0, 0])
    assert [Evidence.pooled([blurred, sharp], worth).guesses[0] for worth in ([1, 1], [1, 4])] == [1, 2]


def test_leaving_out_what_is_surely_no_piece_is_a_confident_answer():
    phantom = evidence(network=[-9, -8, -9])
    assert (phantom.is_piece, phantom.confidence > 0.99) == (False, True)


@pytest.mark.parametrize(
    ("confidence", "flaw", "expected"),
    [
        (0.99, None, Verdict.ACCEPT),
        (0.8, None, Verdict.ASK),
        (0.99, Doubt.DARK, Verdict.ASK),
        (0.99, Doubt.COCKED, Verdict.THROW_AGAIN),
    ],
)
def test_verdict(confidence, flaw, expected):
    assert verdict(confidence, flaw) is expected
