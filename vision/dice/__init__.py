"""Reads number dice, colour dice and spinners."""
