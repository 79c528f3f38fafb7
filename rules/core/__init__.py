"""Provide what every rule is built from: state, dice, steps, limits and the parsing of typed values."""
