import itertools
from pathlib import Path

import pytest

from device.cameras.video import Video
from device.clocks import SetClock

CLIP = Path(__file__).parents[2] / "samples" / "clips" / "busy-table.mp4"


@pytest.mark.parametrize(("work", "latest", "longest_gap"), [(1 / 15, 0.01, 0.07), (0.2, 0.11, 0.27), (2, 99, 0.27)])
def test_a_slow_reader_gets_fresh_frames_and_never_misses_a_whole_throw(work, latest, longest_gap):
    clock, times = SetClock(), []
    for frame in itertools.islice(Video(CLIP, paced_by=clock).frames(), 10):
        assert clock.now - frame.time < latest
        times.append(frame.time)
        clock.now += work
    assert max(after - before for before, after in itertools.pairwise(times)) < longest_gap
