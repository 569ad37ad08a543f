"""What the views of this package are built from."""
