"""Earn the ship's living from passengers, freight and speculative trade."""
