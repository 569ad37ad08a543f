"""One package for each feature. Another feature may import only its `service` module."""
