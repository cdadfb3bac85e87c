"""Whether a name is verified, said where the name cannot say it.

The mark always comes first, in a column of its own, and the name is the last thing on its line. A name has no line
break and no two spaces in a row, so it can fake neither the line nor the column.
"""

from arena.cli.printable import printable


def marked(name: str, verified: bool) -> str:
    """For the end of a line."""
    return f"{'verified' if verified else 'unverified':10}  {printable(name)}"
