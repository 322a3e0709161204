"""The labelled samples, scored through the command line. docs/accuracy.md has the figures; these are floors."""

import pytest

from bench import score


@pytest.mark.parametrize(
    "call",
    [
        "records --right 100",
        "real-dice --right 98 --wrong 0 --asked 9 --calibrated",
        "real-dice-2 --right 94 --wrong 0 --asked 26 --calibrated",
        "reported-dice --right 70 --wrong 0",
        "field-cases --right 95 --wrong 0 --asked 15 --calibrated",
        "rendered-dice --right 99 --wrong 0 --asked 3 --calibrated",
        "rendered-dice --no-empty --right 99 --wrong 0 --asked 3",
        "busy-tables --right 100 --asked 5 --calibrated",
        "real-clips --right 100 --asked 5",
        "real-clips --play --right 100",
        "rendered-clips --right 100 --asked 5 --calibrated",
        "rendered-clips --play --right 100",
        "real-cards --right 95 --wrong 1 --asked 12 --calibrated",
        "real-cards-written --right 93 --wrong 1 --asked 15 --calibrated",
        "busy-tables --play --right 100",
        "real-marbles --right 95 --wrong 0 --asked 20 --calibrated",
        "rendered-marbles --right 100 --wrong 0 --asked 4",
        "rendered-marbles --no-empty --right 99 --wrong 0 --asked 4",
        "rendered-counters --right 97 --wrong 0 --asked 10",
        "real-counters --right 80 --wrong 0 --asked 40 --calibrated",
        "rendered-showers --right 100",
    ],
)
def test_score(shared, call):
    folder, *flags = call.split()
    assert score.main([str(shared / "samples" / folder), "-v", *flags]) == 0
