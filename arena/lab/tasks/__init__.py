"""Verified tasks: a subject answers and says whether it succeeded, and a verifier that it never sees decides."""
