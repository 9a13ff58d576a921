"""Each module here times one fitprint job beside a peer; `python -m peers` runs them."""
