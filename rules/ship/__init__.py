"""Keep track of the ship, its fuel and stores, and the people and cargo aboard."""
