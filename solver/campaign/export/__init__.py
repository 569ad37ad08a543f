"""What leaves the studio: the zip that a game loads, and reports and tables for people."""
