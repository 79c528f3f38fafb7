"""Report what was read in a sector file, and what was not."""

from collections import Counter

from bot.files.sector_files import Survey
from rules.basics import formatting, parsing
from rules.engine.steps import Heading, Line, Step, warning
from rules.state.world import World


def steps(survey: Survey) -> list[Step]:
    """Return the lines of an import's card: warnings, counts, sample worlds, and what was not understood or skipped."""
    worlds = survey.worlds
    counts = dict.fromkeys(("naval base", "scout base", "amber zone", "red zone"), 0)
    counts |= Counter(feature for world in worlds for feature in world.features)
    giants = "no gas giants given"
    if any(world.gas_giants is not None for world in worlds):
        giants = f"{sum(bool(world.gas_giants) for world in worlds):,} with gas giants"
    found: list[Step] = [*_doubts(survey), Heading("As read")]
    found.append(Line(", ".join([*(formatting.count(number, what) for what, number in counts.items()), giants])))
    found += [Line(_facts(world), world.label) for world in _samples(worlds)]
    found.append(Heading("Not understood"))
    if survey.unused_columns:
        found.append(Line(", ".join(survey.unused_columns), "Columns not used"))
    for what, texts in survey.unread.items():
        found.append(Line(", ".join(f"{parsing.quote(text)} ({times:,})" for text, times in texts.most_common()), what))
    found.append(Heading("Skipped"))
    return found + [Line(reason, f"Line {number}") for number, reason in survey.skipped]


def _doubts(survey: Survey) -> list[Step]:
    """Return a warning for each way in which the file may have been misread."""
    doubts: list[Step] = []
    if survey.may_be_pirates:
        doubts.append(
            warning(
                f"P and G were read as naval bases, on {formatting.count(survey.may_be_pirates, 'world')}. In Cepheus "
                "Engine they are pirate bases. For that reading, send the file again to `/world import bases:cepheus`."
            )
        )
    if survey.hexes_restart_in_each_subsector:
        doubts.append(
            warning(
                "The hexes seem to start again in each subsector, so "
                f"{formatting.count(survey.repeated_hexes, 'world')} "
                'gave way to a later one. `/undo`, and put a line such as "Subsector B" above each one, '
                "or number them 0101 to 3240."
            )
        )
    if survey.stray_column:
        doubts.append(
            warning("A stray column may have run into the names. If those below are wrong, `/undo` and add a header.")
        )
    return doubts


def _samples(worlds: list[World]) -> list[World]:
    """Pick up to three worlds to show, including any with a base and with a zone, which are the easiest to misread."""
    with_base = [world for world in worlds if world.bases][:1]
    with_zone = [world for world in worlds if world.zone][:1]
    return list(dict.fromkeys([worlds[0], *with_base, *with_zone, worlds[-1], worlds[len(worlds) // 2]]))[:3]


def _facts(world: World) -> str:
    facts = [world.hex, world.uwp, *world.features]
    if world.gas_giants:
        facts.append(formatting.count(world.gas_giants, "gas giant"))
    return ", ".join(filter(None, facts))
