"""Provide the toolkit for cards: their parts, their controls, their text, and fitting them to a phone."""
