"""The battle and the dex as plain text, for language models."""
