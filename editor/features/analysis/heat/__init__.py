"""Heat maps over the board that is being painted."""
