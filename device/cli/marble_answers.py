"""A reading of marbles, with the winner of each chain, for scripts and for people."""

from collections.abc import Sequence

from device.cli.answers import Answer
from rules.shower import chain_winner
from vision.evidence import Verdict, verdict
from vision.marbles.reading import MarbleReading, Place


def chains_with_winners(reading: MarbleReading, players: Sequence[str]) -> list[tuple[Sequence[int], str | None]]:
    """With no players, every colour plays."""
    return [(chain, chain_winner(reading.colours_in(chain), players or reading.counts)) for chain in reading.chains]


def _confidence(reading: MarbleReading, players: Sequence[str]) -> float:
    def who_gets_what(other: MarbleReading) -> tuple[object, dict[Place, str]]:
        won = chains_with_winners(other, players)
        return other.colours, {other.marbles[at].place: winner for chain, winner in won if winner for at in chain}

    return reading.confidence_in(who_gets_what)


def marble_answer(reading: MarbleReading, players: Sequence[str]) -> Answer:
    """A doubtful gap makes the whole unsure only when some player's winnings hang on it."""
    won, in_chains = chains_with_winners(reading, players), _confidence(reading, players)
    confidence = in_chains if players else reading.but_for_gaps().confidence
    sure, chains_sure = (verdict(chance) is Verdict.ACCEPT for chance in (confidence, in_chains))
    marbles = [
        {"x": round(m.x, 1), "y": round(m.y, 1), "r": round(m.r, 1), "colour": m.colour} for m in reading.marbles
    ]
    chains = [{"marbles": list(chain), "winner": winner} for chain, winner in won]
    counts = ", ".join(f"{count} {colour}" for colour, count in sorted(reading.counts.items())) or "no marbles"
    lines = [counts if sure else f"{counts} (not sure)"]
    lines += [f"  a chain of {len(chain)} {f'goes to {winner}' if winner else 'stays'}" for chain, winner in won]
    lines += ["  (not sure which of them touch)"] if sure and not chains_sure else []
    trust = {"sure": sure, "confidence": round(confidence, 4), "chains_sure": chains_sure}
    return {"marbles": marbles, "chains": chains, **trust}, "\n".join(lines)
