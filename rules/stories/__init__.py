"""Tell stories: patrons with their twists, events, an oracle, and dice in place of a whim."""
