"""Importing other programs' files, and exporting to them."""
