"""Timings and measured skill. Run `python -m benchmarks`."""
