"""The forms: for an element, a kind and a charge."""
