"""Benchmarks and long checks. Run one with: python -m bench.NAME"""
