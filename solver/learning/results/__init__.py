"""What came of training: the comparison, its table, and the curves."""
