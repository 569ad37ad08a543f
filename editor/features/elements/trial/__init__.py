"""A small board on which a rule is tried at once."""
