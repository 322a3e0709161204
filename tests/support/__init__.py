"""Simulated players, faults and films, which the tests share with the benchmarks and the long checks."""
