"""Serve a small Traveller Map on the loopback interface, with invented sectors."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer

from tests.loopback import cut_short

HEADER = "Sector\tSS\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\n"
# Name, abbreviation, place and worlds.
SECTORS = [
    ("Hither Reach", "Hith", (-4, -1), [("3220", "Aubrel", "", "613"), ("1620", "Midway", "", "100")]),
    ("Drover's Run", "Drov", (-3, -1), [("0121", "Corvane", "N", "702"), ("0221", "Dorrit", "", "???")]),
    ("Hollow", "Holl", (-4, 0), []),
]


class TravellerMap:
    def __init__(self):
        self.sectors = list(SECTORS)
        self.requests = []
        self.faults = {}  # by the path's last part: a status, "slow", or a body
        self.app = web.Application()
        self.app.router.add_get("/data/{sector}/{part}", self._answer)
        self.app.router.add_get("/api/{part}", self._answer)

    def asked(self, part):
        return [request for request in self.requests if request.match_info["part"] == part]

    async def _answer(self, request):
        self.requests.append(request)
        part = request.match_info["part"]
        if self.faults.get(part) == "cut short":
            return await cut_short(request, HEADER.encode())
        if request.query.get("milieu", "M1105") not in ("M1105", "M1120", "M1248", "IW"):
            return web.Response(status=404, text="The specified sector was not found.")
        if fault := self.faults.get(part):
            await asyncio.sleep(1 if fault == "slow" else 0)
            return web.Response(status=fault) if isinstance(fault, int) else web.Response(text=fault)
        if part == "universe":
            listed = [
                {"X": x, "Y": y, "Milieu": "M1105", "Abbreviation": short, "Tags": "", "Names": [{"Text": name}]}
                for name, short, (x, y), worlds in self.sectors
                if worlds or request.query.get("requireData") != "1"
            ]
            return web.json_response({"Sectors": listed})
        wanted, place = request.match_info.get("sector", "?"), (request.query.get("sx"), request.query.get("sy"))
        for name, short, (x, y), worlds in self.sectors:
            if wanted.casefold() in (name.casefold(), short.casefold()) or place == (str(x), str(y)):
                if part == "coordinates":
                    return web.json_response({"sx": x, "sy": y, "hx": 0, "hy": 0, "x": 32 * x, "y": 40 * y})
                rows = [
                    f"{short}\tA\t{at}\t{world}\tB564779-9\t{bases}\t\t\t{pbg}\tNa\n"
                    for at, world, bases, pbg in worlds
                ]
                return web.Response(text="".join([HEADER, *rows]) if rows else "")
        return web.Response(status=404, text=f"The specified sector '{wanted}' was not found.")


@asynccontextmanager
async def open_map():
    site = TravellerMap()
    async with LoopbackServer(site.app, host="127.0.0.1") as server:
        site.address = str(server.make_url(""))
        yield site
