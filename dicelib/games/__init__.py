"""The three games, built from the mathematics."""
