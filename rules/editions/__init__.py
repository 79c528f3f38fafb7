"""One module for each edition of Traveller. `rules/core/editions.py` has their interface."""
