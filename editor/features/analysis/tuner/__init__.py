"""The view that tunes a level to its target."""
