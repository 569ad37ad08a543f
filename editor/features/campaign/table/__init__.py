"""The campaign's table of levels."""
