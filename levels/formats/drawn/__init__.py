"""Boards that people draw for themselves, as text or in a spreadsheet."""
