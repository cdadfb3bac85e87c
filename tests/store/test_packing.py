from arena.replay.record import UNREADABLE_STEP
from arena.store.packing import decode_steps, encode_step, pack, unpack
from tests.replay.battles import recorded
from tests.store.changes import OPENING, TURN

BODIES = encode_step(1, TURN) + encode_step(0, OPENING)


def test_a_real_battle_comes_back_whole_from_a_fraction_of_its_size():
    record = recorded(1)
    bodies = b"".join(encode_step(number, step) for number, step in enumerate(record.steps))
    archive = pack(record.setup, bodies)
    assert unpack(archive) == (record.setup, record.steps)
    assert len(archive) < len(bodies) / 4


def test_steps_are_put_in_order_and_damage_ends_them():
    assert decode_steps(BODIES) == [OPENING, TURN]
    for junk in (b"text", b"\xc1", BODIES[:9], b"\xdd\xff\xff\xff\xff", b"\x91" * 5000):
        assert decode_steps(BODIES + junk) == [OPENING, TURN, UNREADABLE_STEP]


def test_no_cut_or_changed_byte_passes_for_another_battle():
    archive, damaged = pack(b"setup", BODIES), (b"", [UNREADABLE_STEP])
    for place, byte in enumerate(archive):
        assert unpack(archive[:place]) == damaged
        assert unpack(archive[:place] + bytes([byte ^ 1]) + archive[place + 1 :]) in (damaged, unpack(archive))
