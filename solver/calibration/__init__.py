"""From the bots' figures to the win rates of players."""
