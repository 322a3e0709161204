"""Finds a four-colour spinner, and reads where its arrow points."""
