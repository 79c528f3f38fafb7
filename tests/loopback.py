"""Serve a small Discord on the loopback interface, to run the real process against in tests and benchmarks."""

import asyncio
import json
import os
import re
import sys
import time
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer

ROOT = Path(__file__).parent.parent
TOKEN, APPLICATION = "loopback.token.0123456789", "900"
BOT = {"id": APPLICATION, "username": "Purser", "discriminator": "0", "avatar": None, "bot": True}
# Points discord.py at the address in argv[1], and then runs the module in argv[2].
# DAYS_AHEAD moves its calendar, and HURRY divides the seconds of its timers.
# LOG_REFUSALS prints the code of each refusal that it sends, since a message does not carry one.
LAUNCHER = """
import datetime, os, runpy, sys, time, discord, yarl
from discord.ext import tasks
ahead, now = float(os.environ.get("DAYS_AHEAD", 0)) * 86400, time.time
if ahead:
    time.time = lambda: now() + ahead
    discord.utils.utcnow = lambda: datetime.datetime.fromtimestamp(time.time(), datetime.UTC)
if hurry := float(os.environ.get("HURRY", 0)):
    loop = tasks.loop
    tasks.loop = lambda seconds=0, hours=0: loop(seconds=seconds / hurry + 3600 * hours)
if os.environ.get("LOG_REFUSALS"):
    from bot.discord_app import messages
    render = messages.message_of
    def message_of(card, *rest):
        if card.refused:
            print("refusal", card.refusal, flush=True)
        return render(card, *rest)
    messages.message_of = message_of
address, module = sys.argv.pop(1), sys.argv.pop(1)
discord.http.Route.BASE = address
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address.replace("http", "ws") + "/gateway")
connect = discord.AutoShardedClient.__init__
discord.AutoShardedClient.__init__ = lambda self, **options: connect(self, guild_ready_timeout=0.05, **options)
wait = discord.Client.before_identify_hook
discord.Client.before_identify_hook = lambda self, shard, initial=False: wait(self, shard, initial=True)
runpy.run_module(module, run_name="__main__")
"""
PRIVATE_THREAD = {"type": 12, "parent_id": "99", "owner_id": "1", "message_count": 0, "member_count": 1}
PRIVATE_THREAD["thread_metadata"] = {
    "archived": False,
    "auto_archive_duration": 60,
    "archive_timestamp": "2026-01-01T00:00:00Z",
}
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, tuple: 11}


def server_id(shard, of=2):
    return (1000 * of + shard) << 22


def _json(data, status=200, **headers):
    return web.Response(body=json.dumps(data), status=status, headers={"Content-Type": "application/json", **headers})


async def cut_short(request, data):
    response = web.StreamResponse(headers={"Content-Length": str(len(data) + 100)})
    await response.prepare(request)
    await response.write(data)
    request.transport.close()
    return response


class Discord:
    def __init__(self, servers):
        self.servers = list(servers)
        self.sockets = {}  # by shard
        self.shard_count = 1
        self.connections = 0
        self.registrations = []
        self.sent = []  # (kind, payload) of every answer
        self.faults = []  # (status, code) for the next callbacks
        self.gateway_faults = []  # for the next connections: a status, or "close" for before HELLO
        self.refuses_commands = False
        self.resumes = True
        self.files, self.uploads = {}, {}  # attached by users, and by the bot
        self.record = True
        self.endpoint = None  # the application's Interactions Endpoint URL
        self.app_permissions = 0
        self.own = []  # (method, path, payload) of what the bot has done in channels by its own token
        self.own_faults = []  # (method, status, code, seconds to retry after) for its next such requests
        self._answers = {}
        self._ids, self._sequence = count(time.time_ns()), count(1)
        self.app = web.Application(client_max_size=2**27)
        self.app.add_routes(
            [
                web.get("/users/@me", self._user),
                web.get("/oauth2/applications/@me", self._application),
                web.get("/gateway/bot", self._gateway_address),
                web.get("/gateway", self._gateway),
                web.get("/applications/{id}/commands", self._registered),
                web.get("/files/{id}", self._file),
                web.put("/applications/{id}/commands", self._register),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/channels/{channel}/{rest:.*}", self._channel),
                web.route("*", "/webhooks/{id}/{token}{rest:.*}", self._webhook),
            ]
        )

    async def _user(self, request):
        accepted = request.headers["Authorization"] == f"Bot {TOKEN}"
        return _json(BOT) if accepted else _json({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, request):
        details = {"name": "Purser", "description": "", "icon": None, "bot_public": True, "verify_key": ""}
        return _json(
            {
                "id": APPLICATION,
                "bot_require_code_grant": False,
                "owner": BOT,
                "interactions_endpoint_url": self.endpoint,
                **details,
            }
        )

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": limit})

    async def _register(self, request):
        if self.refuses_commands:
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)
        self.registrations.append(await request.json())
        return _json([])

    async def _registered(self, request):
        """List the commands as Discord does: with ids, in its own order, and without what is at its default."""

        def stored(value):
            if isinstance(value, dict):
                return {key: stored(each) for key, each in value.items() if each is not False and each != []}
            return list(map(stored, value)) if isinstance(value, list) else value

        latest = self.registrations[-1] if self.registrations else []
        return _json([stored(command) | {"id": "1", "version": "1"} for command in reversed(latest)])

    async def _file(self, request):
        name, data = self.files[request.match_info["id"]]
        return await cut_short(request, data) if name.startswith("cut short") else web.Response(body=data)

    async def _channel(self, request):
        payload = await self._payload(request) if request.can_read_body else {}
        if self.own_faults and self.own_faults[0][0] == request.method:
            _, status, code, seconds = self.own_faults.pop(0)
            return _json({"message": "No", "code": code, "retry_after": seconds, "global": False}, status, Via="test")
        self.own.append((request.method, request.match_info["rest"], payload))
        return _json(self._message(request.match_info["channel"]))

    async def _gateway(self, request):
        fault = self.gateway_faults.pop(0) if self.gateway_faults else None
        if isinstance(fault, int):
            return web.Response(status=fault)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fault:
            await socket.close(code=1011)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            payload = message.json()
            if payload["op"] == 1:
                await socket.send_json({"op": 11})
            elif payload["op"] == 2:
                await self._identify(socket, request, *payload["d"].get("shard", (0, 1)))
            elif payload["op"] == 6 and not self.resumes:
                await socket.send_json({"op": 9, "d": False})
            elif payload["op"] == 6:
                self.sockets[int(payload["d"]["session_id"])] = socket
                await self._send(socket, "RESUMED", {})
            self.connections += payload["op"] in (2, 6)
        return socket

    async def _identify(self, socket, request, shard, shard_count):
        self.sockets[shard], self.shard_count = socket, shard_count
        mine = [str(id) for id in self.servers if (id >> 22) % shard_count == shard]
        ready = {"user": BOT, "session_id": str(shard), "resume_gateway_url": f"ws://{request.host}/gateway"}
        ready |= {"guilds": [{"id": id, "unavailable": True} for id in mine], "shard": [shard, shard_count]}
        await self._send(socket, "READY", ready | {"application": {"id": APPLICATION, "flags": 0}})
        for id in mine:
            await self._send(socket, "GUILD_CREATE", {"id": id, "name": "Server", "unavailable": False})

    async def _send(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def dispatch(self, server, event, data):
        await self._send(self.sockets[(server >> 22) % self.shard_count], event, data)

    async def _payload(self, request):
        if request.content_type == "multipart/form-data":
            parts = await request.post()
            self.uploads |= {part.filename: part.file.read() for part in parts.values() if hasattr(part, "file")}
            return json.loads(parts["payload_json"])
        return await request.json()

    def _deliver(self, token, kind, payload):
        if self.record:
            self.sent.append((kind, payload))
        waiting = self._answers.get(token)
        message = payload.get("data", payload)
        if waiting and not waiting.done() and {"embeds", "choices", "custom_id"} & message.keys():
            waiting.set_result(message)

    async def _callback(self, request):
        payload = await self._payload(request)
        if self.faults:
            status, code = self.faults.pop(0)
            return _json({"message": "No", "code": code, "retry_after": 0.05, "global": False}, status, Via="1.1 test")
        self._deliver(request.match_info["token"], "callback", payload)
        id = request.match_info["id"]
        return _json({"interaction": {"id": id, "type": 2, "response_message_id": id}})

    async def _webhook(self, request):
        if request.method == "DELETE":
            return web.Response(status=204)
        self._deliver(request.match_info["token"], request.method, await self._payload(request))
        return _json(self._message("1"))

    def _message(self, channel):
        empty = {"embeds": [], "attachments": [], "mentions": [], "mention_roles": [], "content": "", "type": 0}
        flags = {"tts": False, "pinned": False, "mention_everyone": False, "edited_timestamp": None}
        return {"id": "1", "channel_id": channel, "author": BOT, "timestamp": "2026-01-01T00:00:00Z", **empty, **flags}

    def interaction(self, kind, data, channel=1, user=1, server=None, private_thread=False, on=None):
        id, server = str(next(self._ids)), str(server or self.servers[0])
        member = {"user": {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}}
        return {
            "id": id,
            "token": id,
            "application_id": APPLICATION,
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": server,
            "attachment_size_limit": 10 * 2**20,
            "app_permissions": str(self.app_permissions),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0, "guild_id": server}
            | (PRIVATE_THREAD if private_thread else {}),
            "member": member | {"roles": [], "flags": 0, "permissions": "0"},
            **({"message": self._tapped(on or {}, str(channel))} if kind == 3 or on else {}),
        }

    def _tapped(self, message, channel):
        """Describe a message as it is now, for a tap or a form. It keeps the id that it is first given."""
        id = message.setdefault("id", str(next(self._ids)))
        now = {"id": id, "components": message.get("components", []), "flags": message.get("flags", 0)}
        return self._message(channel) | now

    def command(self, line, options=None, focus=None, **where):
        first, _, second = line.partition(" ")
        given, attached = [], {}
        for name, value in (options or {}).items():
            kind = OPTION_TYPES[type(value)]
            if isinstance(value, tuple):  # a file's name and bytes
                id = str(next(self._ids))
                self.files[id], url = value, f"{self.address}/files/{id}"
                attached[id] = {"id": id, "filename": value[0], "size": len(value[1]), "url": url, "proxy_url": url}
                value = id
            given.append({"name": name, "type": kind, "value": value, "focused": name == focus})
        given = [{"name": second, "type": 1, "options": given}] if second else given
        return self.interaction(
            4 if focus else 2,
            {"id": "1", "name": first, "type": 1, "options": given, "resolved": {"attachments": attached}},
            **where,
        )

    def press(self, message, label, **where):
        buttons = [button for row in message["components"] for button in row["components"]]
        id = next(button["custom_id"] for button in buttons if button.get("label", "").startswith(label))
        return self.interaction(3, {"custom_id": id, "component_type": 2}, on=message, **where)

    def tap(self, message, key, **where):
        """Press a button by its key, which outlasts a change of its label."""
        return self.interaction(
            3, {"custom_id": controls_of(message)[key]["custom_id"], "component_type": 2}, on=message, **where
        )

    def pick(self, message, key, value, **where):
        select = controls_of(message)[key]
        assert value in [line["value"] for line in select["options"]]
        data = {"custom_id": select["custom_id"], "component_type": 3, "values": [value]}
        return self.interaction(3, data, on=message, **where)

    def submit(self, form_id, on=None, **typed):
        boxes = [{"type": 18, "component": {"type": 4, "custom_id": name, "value": typed[name]}} for name in typed]
        return self.interaction(5, {"custom_id": form_id, "components": boxes}, on=on)

    async def ask(self, interaction, seconds=30):
        """Send an interaction, and return the message that answers it."""
        answer = self._answers[interaction["token"]] = asyncio.get_running_loop().create_future()
        try:
            await self.dispatch(int(interaction["guild_id"]), "INTERACTION_CREATE", interaction)
            async with asyncio.timeout(seconds):
                return await answer
        finally:
            del self._answers[interaction["token"]]

    async def slash(self, line, options=None, **where):
        return await self.ask(self.command(line, options, **where))

    @asynccontextmanager
    async def running(self, *arguments, log, module="bot", token=TOKEN, ready="Serving", **environment):
        """Start the bot as a process of its own, and yield it once its log shows `ready`."""
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", LAUNCHER, self.address, module, *map(str, arguments)),
                env=os.environ | {"DISCORD_TOKEN": token, **environment},
                cwd=ROOT,
                stdout=output,
                stderr=output,
            )
        try:
            await until(lambda: ready in log.read_text() or process.returncode is not None)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


@asynccontextmanager
async def open_discord(servers=None):
    discord = Discord(servers or [server_id(0)])
    async with LoopbackServer(discord.app, host="127.0.0.1") as server:
        discord.address = str(server.make_url("")).rstrip("/")
        yield discord


def key_of(control):
    return control["custom_id"].split("|")[2]


def controls_of(message):
    """Return a message's buttons and selects, by their keys."""
    return {key_of(control): control for row in message["components"] for control in row["components"]}


def refusals_in(log):
    """Return the codes that a process with LOG_REFUSALS has printed."""
    return re.findall(r"^refusal (\w+)$", log.read_text(), re.MULTILINE)


def text_of(message):
    (embed,) = message["embeds"]
    fields = [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
    return "\n".join([embed["title"], embed.get("description", ""), *fields])
