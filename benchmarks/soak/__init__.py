"""Long runs that look for rare faults. Each part is a module with a `run(scale, seed)`."""
