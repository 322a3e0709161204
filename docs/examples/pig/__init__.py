"""The dice game Pig, as the worked example of adding a game."""
