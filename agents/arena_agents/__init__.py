"""The client library and the built-in agents."""
