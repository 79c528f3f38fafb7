"""Hold one module for each edition of Traveller. `rules/core/editions.py` defines their interface."""
