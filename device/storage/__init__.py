"""What the device keeps: games, results, names and settings."""
