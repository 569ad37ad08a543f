"""The one resolver, compiled by Numba. docs/architecture.md is the guide to it."""
