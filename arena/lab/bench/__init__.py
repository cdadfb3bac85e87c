"""The battle benchmark."""
