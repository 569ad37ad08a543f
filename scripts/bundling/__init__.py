"""The parts of `scripts/bundle.py`. Run one from scripts/, as `python -m bundling.build`."""
