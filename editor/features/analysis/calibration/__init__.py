"""Calibrating against players, and balancing for them."""
