"""Runs the watchers on the camera's frames, and tells the flows what they saw."""
