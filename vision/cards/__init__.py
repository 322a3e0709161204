"""Reads playing cards: where the uncovered ones lie, and whether each says give, take or nothing."""
