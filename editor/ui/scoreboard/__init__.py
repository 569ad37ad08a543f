"""What the playtest and the game both show beside the board."""
