"""The palette, the stamps and the queues as text."""
