"""Match-3 as a learning environment: actions, observations, rewards and batched steps."""
