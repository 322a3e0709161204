"""What the command line and the device must agree on. It imports nothing, so that `--help` stays quick."""

MOST_TABLES = 4
TABLES = range(1, MOST_TABLES + 1)
THEME_NAMES = ("light", "dark", "large")
