"""Conditions that many effects share. One that belongs to a single move stands beside that move."""
