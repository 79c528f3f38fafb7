"""Draw pictures on a thread of their own, so that the event loop stays free."""

import asyncio
import gc
import importlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from types import ModuleType

from bot.cards.card import File

# One thread, since matplotlib is not safe on two.
_DRAWING_THREAD = ThreadPoolExecutor(1, "easel")


@cache
def _module(picture: str) -> ModuleType:
    module = importlib.import_module(f"bot.pictures.{picture}")
    gc.collect()  # since whatever is frozen is never freed
    gc.freeze()  # so that the garbage collector need not look through matplotlib itself
    return module


async def draw(picture: str, *data: object) -> File:
    """Call `draw` in the module `bot.pictures.<picture>`, which is imported on first use to save memory."""

    def work() -> File:
        file: File = _module(picture).draw(*data)
        gc.collect()  # a figure is full of cycles, and the bot otherwise collects seldom
        return file

    return await asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, work)
