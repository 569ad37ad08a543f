"""The game as a playtester gets it: five modes, a level map and saved progress."""
