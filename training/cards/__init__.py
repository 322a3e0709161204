"""Draws written playing cards on tables, and trains the networks that read them."""
