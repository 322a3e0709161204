import numpy as np
import pytest

from device.cameras.camera import Lull
from device.problem import Problem
from tests.device.cameras.fake_pi import CONTINUOUS, MANUAL

TRAY, HAND = 1.8, 4.5  # dioptres
BLACK_FELT = (55, 55, 55)


def green(frame):
    return int(frame.preview[0, 0, 1])


@pytest.mark.parametrize(
    ("model", "full", "size"),
    [
        ("imx708_wide", False, (2304, 1296)),
        ("imx219", False, (1640, 1232)),
        ("imx219", True, (3280, 2464)),
        ("ov5647", False, (2592, 1944)),
    ],
)
def test_the_whole_view_is_used_and_the_preview_has_its_shape_and_colours(bench, model, full, size):
    module = bench.ribbon(model=model)
    frame = bench.open("pi", full_resolution=full)
    picture, (height, width, _) = frame.picture(), frame.preview.shape
    assert picture.shape[1::-1] == module.configuration["sensor"]["output_size"] == size
    assert width / height == pytest.approx(size[0] / size[1], 0.01)
    assert np.abs(frame.preview.astype(int) - picture[0, 0]).max() <= 2


@pytest.mark.parametrize(("hertz", "light", "time"), [(50, 1, 20_000), (60, 1, 24_999), (50, 3, 10_000), (50, 9, 5996)])
def test_the_exposure_is_held_at_the_whole_flicker_periods_that_the_camera_chose(bench, hertz, light, time):
    module = bench.ribbon()
    module.light = light
    before = green(bench.open("pi", mains_hertz=hertz))
    after = green(bench.film(2))
    assert (module.controls["ExposureTime"], module.controls["AwbEnable"]) == (time, False)
    assert after == pytest.approx(before, abs=2)


def test_a_change_of_light_is_followed_between_turns_and_not_during_one(bench):
    module = bench.ribbon()
    bench.open("pi")
    usual, module.light = green(bench.film(2)), 0.4
    assert green(bench.film(2)) < 0.7 * usual
    assert green(bench.film(2, Lull.BETWEEN_TURNS)) == pytest.approx(usual, abs=2)
    assert module.controls["ExposureTime"] == 20_000


def test_a_hand_between_turns_does_not_free_the_exposure(bench):
    module = bench.ribbon()
    bench.open("pi"), bench.film(2)
    module.view[:, :20] = (150, 170, 230)
    bench.film(0.5, Lull.BETWEEN_TURNS)
    assert module.controls["ExposureTime"] == 20_000


def lay_a_white_die(module, table):
    module.view = np.full((36, 64, 3), table, np.uint8)
    module.view[10:12, 10:12] = 235


def die_and_table(frame):
    height, width, _ = frame.preview.shape
    return int(frame.preview[11 * height // 36, 11 * width // 64, 1]), green(frame)


@pytest.mark.parametrize("board", ["Pi 5", "Pi 4"])
@pytest.mark.parametrize("table", [BLACK_FELT, (50, 100, 35), (40, 35, 140), (200, 200, 200)])
def test_a_white_die_is_not_burnt_out_on_any_table(bench, board, table):
    module = bench.ribbon()
    module.board = board
    lay_a_white_die(module, table)
    bench.open("pi")
    die, cloth = die_and_table(bench.film(5))
    assert 100 < die < 250 and cloth > 30
    assert module.controls["ExposureTime"] > 0


def test_a_die_that_burns_out_in_play_darkens_the_view_after_its_turn_even_if_it_was_picked_up(bench):
    module = bench.ribbon()
    module.view[:] = BLACK_FELT
    bench.open("pi")
    bare = green(bench.film(2))
    lay_a_white_die(module, BLACK_FELT)
    assert die_and_table(bench.film(1)) == (255, bare)
    module.view[:] = BLACK_FELT
    bench.film(0.5)
    assert green(bench.film(2, Lull.BETWEEN_TURNS)) < 0.8 * bare


def test_a_paler_table_is_not_left_as_dark_as_black_felt_needed(bench):
    module = bench.ribbon()
    lay_a_white_die(module, BLACK_FELT)
    bench.open("pi"), bench.film(5)
    lay_a_white_die(module, (200, 200, 200))
    assert green(bench.film(3, Lull.BETWEEN_TURNS)) > 120


def test_focus_is_held_on_the_die_and_not_on_the_hand_that_threw_it(bench):
    module = bench.ribbon()
    bench.open("pi"), bench.film(4)
    bare, module.subject = module.view, HAND
    for reach in [*range(10, 30, 4)] * 2:  # a player shakes the die over the tray
        module.view = bare.copy()
        module.view[:reach, 20:40] = (150, 170, 230)
        bench.film(0.3)
    module.view, module.subject = bare, TRAY
    assert module.controls["AfMode"] == CONTINUOUS
    bench.film(3)
    assert (module.controls["AfMode"], module.lens) == (MANUAL, pytest.approx(TRAY, abs=0.02))


def test_everything_is_automatic_while_aiming_and_held_afterwards(bench):
    module = bench.ribbon()
    module.subject = TRAY
    bench.open("pi"), bench.film(3)
    module.subject = 1.0
    bench.film(4, Lull.AIMING)
    assert (module.controls["ExposureTime"], module.controls["AfMode"]) == (0, CONTINUOUS)
    bench.film(3)
    assert (module.controls["ExposureTime"], module.controls["LensPosition"]) == (20_000, pytest.approx(1, abs=0.02))


def test_a_pulled_cable_is_named_and_the_camera_opens_again(bench):
    module = bench.ribbon()
    usual = green(bench.open("pi"))
    module.cable_is_in = False
    with pytest.raises(Problem, match="check its ribbon cable"):
        bench.film(1)
    module.cable_is_in = True
    assert green(bench.open("pi")) == pytest.approx(usual, abs=2)


def test_a_camera_in_use_is_named(bench):
    bench.ribbon().is_open = True
    with pytest.raises(Problem, match=r"resource busy.*stop whatever else uses it"):
        bench.open("pi")
