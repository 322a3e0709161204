"""Benchmarks and long checks. docs/speed.md lists them."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would break into the tables
