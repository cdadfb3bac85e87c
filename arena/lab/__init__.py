"""Experiments on agents and on the engine."""
