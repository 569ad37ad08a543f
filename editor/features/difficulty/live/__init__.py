"""The win rate that moves as a level is painted."""
