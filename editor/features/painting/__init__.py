"""Painting a level: pure edits, the tools that make them, and their page and panels."""
