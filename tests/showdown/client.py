"""A Showdown client with none of our own code."""

import asyncio
import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from tests.serving import PATIENCE, http

PAIR = (
    "Sparky|Pikachu|lightball|static|thunderbolt,growl|Timid|,,,252,4,252|M||||,,,,,Water]"
    "Eevee||leftovers|runaway|tackle,protect|Timid|,,,252,4,252|F||||"
)


class Client:
    """`heard` is every message that it has read."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.room = ""

    async def say(self, *commands):
        for command in commands:
            await self.socket.send(f"|{command}")

    async def act(self, command):
        await self.socket.send(f"{self.room}|{command}")

    async def until(self, *marks):
        """The next message that has one of `marks`."""
        while True:
            self.heard.append(message := await asyncio.wait_for(self.socket.recv(), PATIENCE))
            if "|init|battle" in message:
                self.room = message.split("\n")[0][1:]
            if any(mark in message for mark in marks):
                return message

    async def request(self):
        return json.loads((await self.until("|request|")).partition("|request|")[2])

    async def refusal(self, command):
        await self.act(command)
        return (await self.until("|error|")).partition("|error|")[2]

    async def popup(self, *commands):
        await self.say(*commands)
        return (await self.until("|popup|")).removeprefix("|popup|")

    async def play_out(self):
        while "|request|" in (message := await self.until("|request|", "|win|")):
            if '"wait":true' not in message:
                await self.act("/choose default")
        return message.split("\n")[-1]

    @property
    def battle(self):
        return {"id": self.room.rpartition("-")[2]}

    def lines(self):
        return [line for message in self.heard if message[0] == ">" for line in message.split("\n")[1:]]


@asynccontextmanager
async def guest(server):
    async with connect(f"ws{server[4:]}/showdown/websocket", proxy=None, max_queue=None) as socket:
        client = Client(socket)
        client.challstr = (await client.until("|challstr|")).removeprefix("|challstr|")
        yield client


async def assertion(server, client, name, password):
    form = {"act": "login", "name": name, "pass": password, "challstr": client.challstr}
    return json.loads((await http("POST", f"{server}/showdown/login", data=form)).text[1:])["assertion"]


@asynccontextmanager
async def logged_in(server, name, password=None):
    async with guest(server) as client:
        await client.say(f"/trn {name},0,{await assertion(server, client, name, password) if password else ''}")
        assert (await client.until("|updateuser|", "|nametaken|")).startswith(f"|updateuser| {name}|1|")
        yield client


@asynccontextmanager
async def duel(server, format_id="gen9ou", team=PAIR):
    async with logged_in(server, "Ann") as ann, logged_in(server, "Bob") as bob:
        await ann.say(f"/utm {team}", f"/challenge bob, {format_id}")
        await bob.until("/challenge")
        await bob.say(f"/utm {team}", "/accept ann")
        yield ann, bob


async def past_preview(*clients):
    """Each one's first request for a move."""
    for client in clients:
        await client.request()
        await client.act("/team 12")
    return [await client.request() for client in clients]
