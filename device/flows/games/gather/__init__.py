"""Gather the Markers at the table."""
