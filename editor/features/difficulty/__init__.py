"""What the editor measures while a level is painted: its problems, win rate and budget."""
