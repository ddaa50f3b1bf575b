"""What a review is: facts, views, turns, findings and the ledger. Pure."""
