"""The view that shows why a level is hard."""
