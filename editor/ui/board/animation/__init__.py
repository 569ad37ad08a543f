"""Plays the events that the resolver recorded in a move."""
