"""The game's screens. Each asks the window for the next by a signal."""
