"""Handle worlds: their profiles, their places on the map, their ports, and changing or importing them."""
