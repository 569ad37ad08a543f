"""What the resolver is written in: its value types, and how it is compiled. No rules here."""
