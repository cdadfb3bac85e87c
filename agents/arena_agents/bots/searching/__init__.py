"""What `search` and `expectimax` are made of. Values are the chance that side 0 wins."""
