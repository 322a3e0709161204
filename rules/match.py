"""A match: the same players play on until one of them has won so many games."""

from collections.abc import Mapping

from rules.game import Key

LONGEST_MATCH = 20


def match_winners(wins: Mapping[Key, int], needed: int) -> tuple[Key, ...]:
    """Return nobody while the match goes on. Those who share the deciding game may share the match."""
    return tuple(player for player, count in wins.items() if count >= needed)
