"""What can stand between a client and its server, or in the server's place, all on loopback."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

from websockets.asyncio.server import serve

from arena.gateway import serving
from arena.remote.line import Patience
from arena_protocol.codecs import JSON
from arena_protocol.frames import End, Names

BRISK = Patience(outage=15, longest_pause=0.1)
NAMES = Names("Red", "Blue")
END = End("p2", "rules", 1, NAMES, None, [])


def restarted_server(db_path, base_url):
    return serving(str(db_path), port=urlsplit(base_url).port)


def saying(*messages):
    """A script that sends these frames or texts and hangs up."""

    async def speak(connection):
        for message in messages:
            await connection.send(message if isinstance(message, str) else JSON.encode(message))

    return speak


@asynccontextmanager
async def stand_in(*scripts, **options):
    """A server that runs one script for each connection, and then the last for all. `requests` are the handshakes."""
    requests = []

    async def run(connection):
        requests.append(connection.request)
        await scripts[min(len(requests), len(scripts)) - 1](connection)

    async with serve(run, "127.0.0.1", 0, **options) as listener:
        url = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield SimpleNamespace(url=url, seat_url=f"{url}/api/battles/1/play?slot=p1&token=SECRET", requests=requests)


class Relay:
    """Passes TCP on to a port."""

    def __init__(self, port):
        self.url = None
        self._port = port
        self._writers = []
        self._silenced = set()
        self._down_until = 0

    def cut(self, for_seconds=0):
        self._down_until = time.monotonic() + for_seconds
        while self._writers:
            self._writers.pop().transport.abort()

    def go_silent(self):
        """The present connections stay open, and carry nothing more."""
        self._silenced.update(self._writers)

    async def accept(self, reader, writer):
        if time.monotonic() < self._down_until:
            writer.transport.abort()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [writer, far_writer]
        await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer not in self._silenced:
                    writer.write(data)
        if writer not in self._silenced:
            writer.close()


@asynccontextmanager
async def relayed(base_url):
    relay = Relay(urlsplit(base_url).port)
    async with await asyncio.start_server(relay.accept, "127.0.0.1", 0) as listener:
        relay.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        try:
            yield relay
        finally:
            relay.cut()
