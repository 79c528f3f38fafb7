"""Measure Purser's speed and memory. Run `python -m benchmarks`, and see docs/benchmarks.md."""
