"""The device: cameras, buttons, screen, storage, the flow of each game, and the command line."""

__version__ = "0.1.0"
