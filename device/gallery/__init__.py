"""Every screen at every size, drawn by the real flows and the real drawing code."""
