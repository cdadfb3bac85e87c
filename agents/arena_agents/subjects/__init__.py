"""Subjects for the exam, the tasks and tool selection, found through the `arena.subjects` entry points."""
