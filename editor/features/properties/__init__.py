"""The Level panel: everything about a level that is not painted."""
