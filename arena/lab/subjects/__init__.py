"""Puts a lane's questions to a model or a program, and keeps the results in a folder that can be resumed.

subject.py   what is asked, what comes back, and whose fault a failure is
opening.py   a subject from its spec
sitting.py   the exchange over one item, with tools and accounts
lane.py      runs the items that a folder lacks
results.py   the folder's files
"""
