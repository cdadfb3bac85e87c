from arena.gateway.allowance import Allowance


def test_it_refills_at_its_rate_up_to_one_seconds_worth_and_a_large_frame_counts_as_several(monkeypatch):
    now = 0
    monkeypatch.setattr("arena.gateway.allowance.monotonic", lambda: now)
    allowance = Allowance(4)
    assert all(allowance.spend(50) for _ in range(4))
    now = 0.5
    assert [allowance.spend(50) for _ in range(3)] == [True, True, False]
    now = 3600
    assert [allowance.spend(50) for _ in range(5)] == [True] * 4 + [False]
    now = 7200
    assert [allowance.spend(65_536), allowance.spend(50)] == [True, False]
