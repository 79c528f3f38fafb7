"""Make a character by living their life, term by term."""
