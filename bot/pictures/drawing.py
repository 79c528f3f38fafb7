"""Draws pictures away from the event loop."""

import asyncio
import importlib
from concurrent.futures import ThreadPoolExecutor

from bot.cards.card import File

# One thread, since matplotlib is not safe on two.
_EASEL = ThreadPoolExecutor(1, "easel")


async def draw(picture: str, *data: object) -> File:
    """Runs `draw` of the module `bot.pictures.<picture>`, which is imported on first use to save memory."""

    def work() -> File:
        file: File = importlib.import_module(f"bot.pictures.{picture}").draw(*data)
        return file

    return await asyncio.get_running_loop().run_in_executor(_EASEL, work)
