"""Throw dice, read their notation, and work out exact odds."""
