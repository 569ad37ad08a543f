"""The built-in bots and batch play, compiled together with the resolver."""
