"""The learning lab in the window: train, watch the curves, compare, and put a policy to use."""
