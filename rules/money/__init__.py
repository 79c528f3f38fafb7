"""The ledger, the purse, and the ways to keep and move money."""
