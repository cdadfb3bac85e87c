"""Judges, which score every legal choice from a seat's requests. `arena decisions` finds them in `arena.judges`."""
