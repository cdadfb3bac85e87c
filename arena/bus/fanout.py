"""Each battle's public frames, to its spectators in this process."""

from arena.bus.outbox import Outbox
from arena_protocol.codecs import Codec
from arena_protocol.frames import Frame


class Bus:
    def __init__(self) -> None:
        self._audiences: dict[str, set[Outbox]] = {}

    def subscribe(self, battle_id: str, outbox: Outbox) -> None:
        self._audiences.setdefault(battle_id, set()).add(outbox)

    def unsubscribe(self, battle_id: str, outbox: Outbox) -> None:
        audience = self._audiences.get(battle_id, set())
        audience.discard(outbox)
        if not audience:
            self._audiences.pop(battle_id, None)

    def has_audience(self, battle_id: str) -> bool:
        """Ask before building a frame: most battles have none."""
        return battle_id in self._audiences

    def audience_size(self, battle_id: str) -> int:
        return len(self._audiences.get(battle_id, ()))

    def publish(self, battle_id: str, frame: Frame) -> None:
        """Encodes `frame` once for each codec in use."""
        messages: dict[Codec, str | bytes] = {}
        for outbox in self._audiences.get(battle_id, ()):
            if outbox.codec not in messages:
                messages[outbox.codec] = outbox.codec.encode(frame)
            outbox.put(messages[outbox.codec])

    def close(self, battle_id: str) -> None:
        """The battle has no more frames."""
        for outbox in self._audiences.pop(battle_id, ()):
            outbox.close()
