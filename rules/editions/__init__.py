"""Hold one module for each edition of Traveller. `rules/engine/editions.py` defines their interface."""
