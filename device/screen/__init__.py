"""Draws views and puts them on a display. Start at `layout.draw`.

Nothing has a fixed size. A bare fraction in this package is a proportion of the rectangle that is being drawn, chosen
by eye and shown by `umpire gallery`. A number that decides between two layouts has a name.
"""
