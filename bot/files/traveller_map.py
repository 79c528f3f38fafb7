"""Fetching a sector from Traveller Map."""

from importlib.metadata import version
from urllib.parse import quote

import aiohttp

from rules.core import limits, parsing
from rules.core.refusal import Refusal

ADDRESS = "https://travellermap.com"
MILIEU = "M1105"
SECONDS = 20
_OTHERWISE = "Try again later, or download the sector and use `/world import` with `file`."


async def fetch(address: str, sector: str, milieu: str) -> bytes:
    sector = parsing.tidy(sector)
    if not any(character.isalnum() for character in sector):
        raise Refusal(f"{parsing.quote(sector)} is not a sector. Give its name or abbreviation, such as Spin.")
    milieu = parsing.tidy(milieu)
    milieu = f"M{milieu.lstrip('mM')}" if milieu.lstrip("mM").isdigit() else milieu
    url = f"{address.rstrip('/')}/data/{quote(sector, safe='')}/tab"
    headers = {"User-Agent": f"traveller-purser/{version('traveller-purser')}"}
    try:
        async with (
            aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(SECONDS)) as session,
            session.get(url, params={"milieu": milieu}, allow_redirects=False) as response,
        ):
            body = await _capped(response)
    except TimeoutError:
        raise Refusal(f"Traveller Map did not answer within {SECONDS} seconds. {_OTHERWISE}") from None
    except aiohttp.ClientError:
        raise Refusal(f"Traveller Map could not be reached. {_OTHERWISE}") from None
    if response.status in (400, 404):
        raise Refusal(
            f"Traveller Map has no sector {parsing.quote(sector)} in milieu {milieu}. It says "
            f"{parsing.quote(body.decode(errors='replace'))}. Check the spelling on travellermap.com."
        )
    if response.status != 200:
        raise Refusal(f"Traveller Map answered with error {response.status}. {_OTHERWISE}")
    return body


async def _capped(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > limits.FILE_MB * 2**20:
            raise Refusal(f"Traveller Map sent more than {limits.FILE_MB} MB, which is no sector. {_OTHERWISE}")
    return bytes(body)
