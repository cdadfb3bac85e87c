"""Replay files, re-simulation, and telling a battle in plain English."""
