"""The kinds of top face that the networks tell apart, as places in their answer."""

NO_FACE = 0
PIPS = range(1, 7)
DOT, PAINTED = 7, 8
"""A colour die has a large dot of its colour, or is painted all over."""
NUMERALS = range(9, 15)
KINDS = 15
