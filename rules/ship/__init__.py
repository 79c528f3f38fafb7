"""The ship, and who and what is aboard."""
