"""The parts of benchmarks.soak.fuzz."""
