import numpy as np
import pytest

from vision import networks


@pytest.mark.parametrize("model", ["dice-finder", "marble-finder"])
@pytest.mark.parametrize("shape", [(486, 864), (961, 401), (13, 15)])
def test_a_picture_in_bands_gives_the_answer_for_the_whole(model, shape):
    picture = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    whole = networks.run(model, networks.finder_input(picture)[None])[0]
    np.testing.assert_allclose(networks.cells_in(model, picture), whole, atol=1e-3)
