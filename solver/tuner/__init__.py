"""Keeps the budget and changes the level."""
