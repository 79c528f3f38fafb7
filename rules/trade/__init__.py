"""Passengers, freight and speculative trade."""
