"""Short recorded games, each of which shows one rule, for testing another runtime."""
