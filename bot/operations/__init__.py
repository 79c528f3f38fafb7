"""Carry out the commands that need storage or files, and so cannot be a single rule."""
