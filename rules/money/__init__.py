"""Keep the ledger and the purse, and handle the ways to store and move money."""
