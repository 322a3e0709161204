"""Generates pictures and trains the networks in vision/models. Never needed on the device."""
