"""Playing the open level in place, with a debugger's controls."""
