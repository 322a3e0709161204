"""Counts the small things that people count with: plastic counters, coins, buttons, checkers and beans."""
