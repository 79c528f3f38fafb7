"""Fetch sectors from Traveller Map."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Annotated
from urllib.parse import quote

import aiohttp
from annotated_types import Interval
from pydantic import TypeAdapter, ValidationError

from bot.errors import NO_CERTIFICATES
from rules.basics import limits, parsing
from rules.basics.refusal import Refusal

ADDRESS = "https://travellermap.com"
MILIEU = "M1105"
SECONDS = 20  # to wait for an answer
_TRY_LATER = "Try again later, or download the sector and use `/world import` with `file`."


@dataclass(frozen=True)
class _Coordinates:
    sx: Annotated[int, Interval(ge=-limits.SECTOR_PLACE, le=limits.SECTOR_PLACE)]
    sy: Annotated[int, Interval(ge=-limits.SECTOR_PLACE, le=limits.SECTOR_PLACE)]


def read_milieu(text: str) -> str:
    """Spell a milieu in capitals, such as IW or M1105, since Traveller Map matches no other spelling."""
    milieu = parsing.tidy(text).upper().replace(" ", "")
    return f"M{milieu}" if milieu.isdigit() else milieu


def _path(sector: str, part: str) -> str:
    """Return the URL path of part of a sector's data. Refuse a name with no letters or digits."""
    name = parsing.tidy(sector).replace("’", "'").replace("‘", "'")  # as phones type an apostrophe
    if not any(character.isalnum() for character in name):
        raise Refusal(
            f"{parsing.quote(name)} is not a sector. Give its name or abbreviation, such as Spin.",
            code="bad_sector_name",
        )
    return f"/data/{quote(name, safe='')}/{part}"


async def worlds(address: str, sector: str, milieu: str, at: tuple[int, int] | None = None) -> bytes:
    """Fetch a sector's worlds as a tab-separated file. Use its coordinates if known, since names are not unique."""
    path, query = _path(sector, "tab"), {"milieu": milieu}
    if at:
        path, query = "/api/sec", query | {"sx": str(at[0]), "sy": str(at[1]), "type": "TabDelimited"}
    body = await get(address, path, query, f"sector {parsing.quote(sector)}")
    if len(body.strip().splitlines()) < 2:  # nothing at all, or a header alone
        raise Refusal(
            f"Traveller Map knows the sector {parsing.quote(sector)}, but has no worlds for it in milieu {milieu}. "
            "Try another milieu, or import a file of your own.",
            code="map_sector_empty",
        )
    return body


async def place(address: str, sector: str, milieu: str) -> tuple[int, int] | None:
    """Fetch a sector's coordinates. Return None if that fails, since its worlds can be imported without them."""
    try:
        body = await get(address, _path(sector, "coordinates"), {"milieu": milieu}, "place")
        found = TypeAdapter(_Coordinates).validate_json(body)
    except (Refusal, ValidationError):
        return None
    return found.sx, found.sy


async def get(address: str, path: str, query: dict[str, str], what: str) -> bytes:
    """Fetch a path from Traveller Map, and turn any failure into a refusal. `what` names the thing asked for."""
    headers = {"User-Agent": f"traveller-purser/{version('traveller-purser')}"}
    try:
        async with (
            aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(SECONDS)) as session,
            session.get(address.rstrip("/") + path, params=query, allow_redirects=False) as response,
        ):
            body = await _read_within_limit(response)
    except TimeoutError:
        raise Refusal(
            f"Traveller Map did not answer within {SECONDS} seconds.", _TRY_LATER, code="map_timeout"
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal(
            f"Traveller Map's certificate could not be verified. {NO_CERTIFICATES}",
            "Tell the bot's host.",
            code="map_certificate",
        ) from None
    except aiohttp.ClientPayloadError:
        raise Refusal("The download from Traveller Map was cut short.", _TRY_LATER, code="map_cut_short") from None
    except aiohttp.ClientError:
        raise Refusal("Traveller Map could not be reached.", _TRY_LATER, code="map_unreachable") from None
    if response.status in (400, 404):
        raise Refusal(
            f"Traveller Map has no {what} in milieu {query['milieu']}. It says "
            f"{parsing.quote(body.decode(errors='replace'))}.",
            "Check the spelling on travellermap.com.",
            code="map_not_found",
        )
    if response.status != 200:
        raise Refusal(f"Traveller Map answered with error {response.status}.", _TRY_LATER, code="map_error")
    return body


async def _read_within_limit(response: aiohttp.ClientResponse) -> bytes:
    """Read a response's body, and refuse it once it passes the size limit for files."""
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > limits.FILE_MB * 2**20:
            raise Refusal(
                f"Traveller Map sent more than {limits.FILE_MB} MB, which is no sector. {_TRY_LATER}",
                code="map_answer_too_large",
            )
    return bytes(body)
