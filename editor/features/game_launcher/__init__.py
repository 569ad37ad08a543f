"""The command that opens the game from the editor."""
