"""Art, themes and templates, read through importlib.resources."""
