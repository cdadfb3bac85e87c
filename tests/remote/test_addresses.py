import pytest

from arena.remote.addresses import http_address, socket_address
from arena.remote.errors import RemoteError


@pytest.mark.parametrize("server", ["http://a.test:81", " HTTP://a.test:81/\n", "ws://a.test:81/api/ladder"])
def test_a_servers_address_is_read_as_people_type_it(server):
    assert (socket_address(server), http_address(server)) == ("ws://a.test:81", "http://a.test:81")


def test_a_secure_address_stays_secure_and_keeps_its_prefix():
    assert http_address("wss://a.test/games/") == "https://a.test/games"


@pytest.mark.parametrize("server", ["", "a.test:81", "http://a:x", "http://a?secret=s", "ws://a/api/battles/1/play"])
def test_other_text_is_no_address(server):
    with pytest.raises(RemoteError, match="not a server's address"):
        socket_address(server)
