"""Handle jumps, routes, and what can go wrong on the way."""
