"""The pack browser, and the commands that change a pack's list of levels."""
