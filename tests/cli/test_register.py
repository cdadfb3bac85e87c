import asyncio

from tests.serving import arena, running_server


async def test_a_handle_is_claimed_once_and_its_secret_rotated(tmp_path, monkeypatch):
    monkeypatch.delenv("ARENA_SECRET", raising=False)
    async with running_server(tmp_path / "arena.db") as server:
        status, secret, advice = await arena("register", "Misty", "--server", server)
        assert (status, len(secret.split())) == (0, 1)
        assert "ARENA_SECRET" in advice and secret.strip() not in advice

        status, out, err = await arena("register", "MISTY", "--server", server)
        assert (status, out) == (1, "") and "name_taken" in err

        (tmp_path / "secret").write_text(secret)
        rotate = ("register", "Misty", "--server", server, "--rotate", "--secret-file", tmp_path / "secret")
        status, new_secret, advice = await arena(*rotate)
        assert status == 0 and new_secret != secret and "no longer works" in advice
        status, _, err = await arena(*rotate)
        assert status == 1 and "bad_secret" in err and secret.strip() not in err


async def test_a_secret_does_not_follow_a_redirect(monkeypatch):
    monkeypatch.setenv("ARENA_SECRET", "hush")
    reached = []

    async def redirect(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        reached.append(True)
        writer.write(b"HTTP/1.1 307 Moved\r\nLocation: /elsewhere\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(redirect, "127.0.0.1", 0) as mock:
        server = f"http://127.0.0.1:{mock.sockets[0].getsockname()[1]}"
        status, _, err = await arena("register", "Misty", "--rotate", "--server", server)
    assert (status, reached) == (1, [True]) and "Redirects are not followed" in err
