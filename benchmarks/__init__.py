"""Measurements of speed and strength. Run `python -m benchmarks` from the project's root."""
