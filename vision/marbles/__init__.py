"""Reads marbles, their colours and the chains that they form."""
