"""Handle weapons, armour and other gear: their tables, who holds what, and the shop."""
