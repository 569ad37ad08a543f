"""A pack as a campaign: its ladder of difficulty, and certifying, verifying and comparing it."""
