"""Between Python's values and the resolver's memory. Nothing here is compiled."""
