"""A reading of marbles, with the winner of each chain, for scripts and for people."""

from functools import partial

from device.cli.answers import Answer
from rules.shower import chain_winner
from vision.marbles.reading import MarbleReading


def winners_in(reading: MarbleReading, players: list[str]) -> list[str | None]:
    return [chain_winner(reading.colours_in(chain), players) for chain in reading.chains]


def _who_gets_what(players: list[str], reading: MarbleReading) -> dict[int, str]:
    won = zip(reading.chains, winners_in(reading, players), strict=True)
    return {marble: winner for chain, winner in won if winner for marble in chain}


def marble_answer(reading: MarbleReading, players: list[str]) -> Answer:
    won = list(zip(reading.chains, winners_in(reading, players), strict=True))
    sure = reading.is_sure(partial(_who_gets_what, players))
    marbles = [
        {"x": round(m.x, 1), "y": round(m.y, 1), "r": round(m.r, 1), "colour": m.colour} for m in reading.marbles
    ]
    chains = [{"marbles": list(chain), "winner": winner} for chain, winner in won]
    counts = ", ".join(f"{count} {colour}" for colour, count in sorted(reading.counts.items())) or "no marbles"
    lines = [counts if sure else f"{counts} (not sure)"]
    lines += [f"  a chain of {len(chain)} {f'goes to {winner}' if winner else 'stays'}" for chain, winner in won]
    return {"marbles": marbles, "chains": chains, "sure": sure}, "\n".join(lines)
