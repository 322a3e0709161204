"""Labelled pictures of tables, made from nothing but a seed."""
