"""Views and events in the words of Showdown's battle protocol, and its choices in ours. It knows no socket.

Nothing here sees a state: it is given only what the engine has already filtered for one viewer.
"""
