"""A reading of marbles, with the winner of each chain, for scripts and for people."""

from collections.abc import Sequence
from functools import partial

from device.cli.answers import Answer
from rules.shower import chain_winner
from vision.evidence import chance_from, fitted_weights
from vision.marbles.reading import MarbleReading, clues_to_a_mistake


def chains_with_winners(reading: MarbleReading, players: list[str]) -> list[tuple[Sequence[int], str | None]]:
    return [(chain, chain_winner(reading.colours_in(chain), players)) for chain in reading.chains]


def _who_gets_what(players: list[str], reading: MarbleReading) -> dict[int, str]:
    return {marble: winner for chain, winner in chains_with_winners(reading, players) if winner for marble in chain}


def marble_answer(reading: MarbleReading, players: list[str]) -> Answer:
    won = chains_with_winners(reading, players)
    sure = reading.is_sure(partial(_who_gets_what, players))
    confidence = round(1 - chance_from(clues_to_a_mistake(sure), fitted_weights()), 4)
    marbles = [
        {"x": round(m.x, 1), "y": round(m.y, 1), "r": round(m.r, 1), "colour": m.colour} for m in reading.marbles
    ]
    chains = [{"marbles": list(chain), "winner": winner} for chain, winner in won]
    counts = ", ".join(f"{count} {colour}" for colour, count in sorted(reading.counts.items())) or "no marbles"
    lines = [counts if sure else f"{counts} (not sure)"]
    lines += [f"  a chain of {len(chain)} {f'goes to {winner}' if winner else 'stays'}" for chain, winner in won]
    return {"marbles": marbles, "chains": chains, "sure": sure, "confidence": confidence}, "\n".join(lines)
