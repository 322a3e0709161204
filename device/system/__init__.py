"""The machine that Umpire runs on: its speaker, its service manager and its health."""
