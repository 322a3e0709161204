"""Reads the files that people bring, and writes files so that a power cut cannot spoil them."""
