import numpy as np
import pytest

from vision import detection, networks
from vision.networks import Spot


@pytest.mark.parametrize("model", ["dice-finder", "marble-finder", "card-finder"])
@pytest.mark.parametrize("shape", [(486, 864), (203, 1301), (13, 15)])
def test_a_picture_in_tiles_gives_the_answer_for_the_whole(model, shape):
    picture = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    whole = networks.run(model, networks.finder_input(picture)[None])[0]
    np.testing.assert_allclose(detection.cells_in(model, picture), whole, atol=1e-3)


def test_suppression_keeps_the_best_of_each_place_and_a_reach_changes_nothing():
    spots = [Spot(x, y, 20, 0) for x, y in np.random.default_rng(0).uniform(-100, 100, (400, 2)).tolist()]
    groups = detection.suppress(spots, detection.overlap)
    kept = [best for best, *_ in groups]
    assert sorted(spot for group in groups for spot in group) == sorted(spots)
    assert not any(detection.overlap(a, b) for a in kept for b in kept if a is not b)
    assert all(detection.overlap(group[0], spot) for group in groups for spot in group)
    assert detection.suppress(spots, detection.overlap, reach=10) == groups
