"""How well the players of stored games chose: `arena decisions`."""
