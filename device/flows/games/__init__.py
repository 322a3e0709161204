"""The flow of each game."""
