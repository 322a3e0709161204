"""What the counter finder learns from."""
