"""The changes that moves and effects make to a state. Each asks the hooks that bear on it, and logs its event.

`cause` is what does it, and `source` the Pokémon that has that cause.
"""
