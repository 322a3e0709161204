"""The clues that a find is a counter, and that some counter was never found."""

import math
import statistics
from collections.abc import Sequence

from vision.counters.finding import SAME_COUNTER, Find, log_odds_alone
from vision.counters.reading import Counter
from vision.counters.segmenting import Comparison
from vision.dice.reader import die_at
from vision.pictures import Picture

TRUSTED_LOG_ODDS = 2.0  # the close look's log odds, for a counter that others may be compared with
USUAL_SPREAD = 0.2  # the logarithm of the ratio by which the sizes in one set differ anyway
MOST_LOG_SIZE_RATIO = 1.0  # the logarithm of a ratio of sizes, past which one is no odder than another
MAY_BE_A_DIE = (-3.0, 5.0)  # the close look's log odds, between which the dice reader is asked
MOST_DIE_LOOKS = 3  # finds that the dice reader is asked about, since each costs time
DIE_WIDTH = 0.8  # a die's face, as a share of the counter that the die was taken for
SUREST_DIE = 1e-4  # the least chance of being no die that is believed
USUAL_SHADOW = 0.3  # a counter's shadow, as a share of its area
STACKED = 0.85  # widths between two counters, of which one must lie on the other


def counter_of(find: Find, chance: float = 1.0) -> Counter:
    return Counter(find.x, find.y, find.size / 2, chance)


def _likely(finds: Sequence[Find]) -> list[Counter]:
    """Return what the close look takes for counters, before any other clue is weighed."""
    return [counter_of(find) for find in finds if find.log_odds > 0]


def _odd_size(radius: float, others: Sequence[float]) -> float:
    if not others:
        return 0.0
    return min(max(abs(math.log(radius / statistics.median(others))) - USUAL_SPREAD, 0), MOST_LOG_SIZE_RATIO)


def _like_dice(picture: Picture, finds: Sequence[Find]) -> dict[Find, float]:
    """Return how strongly the dice reader claims each doubtful find: nothing, up to about 9."""
    least, most = MAY_BE_A_DIE
    doubtful = sorted((find for find in finds if least < find.log_odds < most), key=lambda find: abs(find.log_odds))
    dice = {find: die_at(picture, find.x, find.y, DIE_WIDTH * find.size, True) for find in doubtful[:MOST_DIE_LOOKS]}
    return {find: -math.log(max(1 - die.evidence.presence, SUREST_DIE)) for find, die in dice.items()}


def clues_to(
    picture: Picture, finds: Sequence[Find], earlier: Sequence[Counter], usual_radius: float | None
) -> list[dict[str, float]]:
    """`finds` are likeliest first. In play, `earlier` holds what lay there at the last reading."""
    things, clues = [counter_of(find) for find in finds], []
    like_dice = _like_dice(picture, finds)
    plain = [thing for thing, find in zip(things, finds, strict=True) if find.log_odds > TRUSTED_LOG_ODDS]
    for rank, (thing, find) in enumerate(zip(things, finds, strict=True)):
        radii = [other.r for other in plain if other is not thing] + ([usual_radius] if usual_radius else [])
        nearest = min((thing.widths_from(other) for other in plain[:rank]), default=1)
        clues.append({
            "counter": 1.0,
            "real counter": 1.0,  # the finder is less sure of real things than of drawn ones
            "counter's close look": find.log_odds,
            "counter's finder": find.found,
            "counter's odd size": _odd_size(thing.r, radii),
            "counter among its like": float(any(not _odd_size(thing.r, [radius]) for radius in radii)),
            "counter's overlap": max(STACKED - nearest, 0),
            "counter like a die": like_dice.get(find, 0.0),
            "counter lay there": float(any(thing.widths_from(old) < SAME_COUNTER for old in earlier)),
        })  # fmt: skip
    return clues


def clues_from_the_tray(comparison: Comparison, finds: Sequence[Find]) -> list[dict[str, float]]:
    joined_on = comparison.joined_on([counter_of(find) for find in finds], _likely(finds))
    return [
        {
            "counter only beside the empty tray": max(-alone, 0),
            "counter part of something": max(share - USUAL_SHADOW, 0),
        }
        for alone, share in zip(log_odds_alone(comparison.picture, finds), joined_on, strict=True)
    ]


def clues_with_no_tray(own: dict[str, float]) -> dict[str, float]:
    """With nothing to compare, the finder may take a hard shadow for a counter that lies beneath another."""
    return {"counter's overlap in a photograph": own["counter's overlap"]}


def clues_to_a_miss(
    counters: Sequence[Counter], finds: Sequence[Find], left_over: Sequence[Counter] | None
) -> dict[str, float]:
    """`left_over` holds the changes that are neither counters nor dice. With no empty tray it is None."""
    stacked = sum(
        any(one.widths_from(other) < STACKED for other in counters[:rank]) for rank, one in enumerate(counters)
    )
    is_disputed = any(thing.widths_from(find) < 1 / 2 for find in _likely(finds) for thing in left_over or ())
    return {
        "counter missed": 1.0,
        "counter missed in a pile": math.log1p(stacked),
        "counter missed with no empty tray": float(left_over is None),
        "counter missed in what is left over": float(bool(left_over)),
        "counter missed though the close look saw it": float(is_disputed),
    }
