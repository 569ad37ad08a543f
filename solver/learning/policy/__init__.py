"""Trained policies: their networks, their files, and playing them as bots. No torch."""
