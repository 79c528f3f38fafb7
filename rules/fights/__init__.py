"""Run a fight on the ground: who is in it, their turns and attacks, and what comes after."""
