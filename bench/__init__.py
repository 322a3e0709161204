"""Benchmarks and long checks. docs/speed.md lists them."""
