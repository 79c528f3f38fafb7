"""Handle what time and care do for a character: treatment, healing and study."""
