"""The secrets that admit to a seat or prove a handle. Only their hashes are kept."""

import hashlib
import secrets

from arena.match.refusal import RefusalError
from arena.store import SeatRow


def new_token(prefix: str = "") -> tuple[str, bytes]:
    """A token and its hash."""
    token = prefix + secrets.token_hex(16)
    return token, hash_token(token)


def is_returning(seat: SeatRow, token: str) -> bool:
    """True for the occupant's resume token and false for an open invitation. Refuses anything else."""
    offered = hash_token(token)
    if secrets.compare_digest(offered, seat.resume_hash or b""):
        return True
    if not secrets.compare_digest(offered, seat.invitation_hash or b""):
        raise RefusalError(
            "bad_token",
            "This token is not for this seat. If it is from a resume_url, the invitation has been used again since.",
        )
    if not seat.invitation_open:
        raise RefusalError(
            "invitation_used",
            "This seat is taken, so its invitation no longer works. Its occupant comes back by the resume_url.",
        )
    return False


def hash_token(token: str) -> bytes:
    # A token is 128 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(token.encode()).digest()
