"""Turns a stream of frames into throws, showers and turned cards."""
