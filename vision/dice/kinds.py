"""The kinds of top face that the networks tell apart, as indexes into their output."""

NO_FACE = 0
PIPS = range(1, 7)  # one to six pips
DOT = 7  # a colour die with a large dot of its colour
PAINTED = 8  # a colour die that is painted all over
NUMERALS = range(9, 15)  # the numerals 1 to 6
UNREADABLE = 15  # a die's face that shows no number: a logo, or marks too faint to count
KIND_COUNT = 16
