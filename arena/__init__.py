"""Battle Arena: the engine, the server and the tools around them."""
