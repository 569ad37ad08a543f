"""Keeping unsaved edits, and offering them after a crash."""
