"""Moves that their numbers do not describe in full, with their own conditions."""
