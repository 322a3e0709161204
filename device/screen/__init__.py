"""Draws views and puts them on a display."""
