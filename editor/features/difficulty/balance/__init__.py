"""Finding a budget, and certifying it."""
