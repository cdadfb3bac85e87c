"""The rules exam."""
