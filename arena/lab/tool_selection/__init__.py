"""Is a subject's first MCP call the right one? `docs/tool-selection.md` has the protocol."""
