"""The gallery of generated levels and variations."""
