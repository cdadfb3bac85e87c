"""A battle made ready to draw, and the pages that draw it. The browser holds no rules and no game data."""
