"""How the heuristic weighs a position. Values are in full HP bars, for one side against the other."""
