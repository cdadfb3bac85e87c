"""`arena-mcp`: tools with which a coding assistant plays, over the Model Context Protocol."""
