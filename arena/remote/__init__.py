"""The client's side of the wire: what the commands and the agents' library share to reach a server."""

from typing import Final

OUTAGE_SECONDS: Final = 600  # for which a lost server is tried; here, since `--help` shows it and loads no more
