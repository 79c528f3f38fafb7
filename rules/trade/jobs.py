"""Take a patron's job from its offer to its payment."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.clock import WEEK
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.money import bills, deadlines, ledger, purse
from rules.ship import cargo, life_support
from rules.state.campaign import Campaign
from rules.state.money import Bill, Job, Late
from rules.state.vessel import Lot, Passengers
from rules.state.world import World
from rules.trade import loading
from rules.worlds import ports


@dataclass(frozen=True)
class Offer:
    """Hold what the referee typed about a job."""

    name: str
    pays: str
    to: World | None = None
    due: str | None = None  # a date, or a number of days from today
    advance: str | None = None
    late: Late = "half"
    tons: int = 0
    people: int = 0
    patron: str | None = None


def find(game: Campaign, name: str) -> Job:
    """Find an open job by its name, or refuse."""
    return parsing.find(game.jobs, name, "job", "/job list")


def with_id(game: Campaign, id: int) -> Job:
    """Return the job that a button is about, or refuse if it has ended."""
    for job in game.jobs:
        if job.id == id:
            return job
    raise Refusal("That job has ended. `/job list` shows those that are open.", code="job_ended")


def post(game: Campaign, scene: Scene, offer: Offer, taken: bool = False) -> Campaign:
    """Put a job on offer or, with `taken`, have the crew take it at once."""
    purse.require_tracked(game)
    limits.require_room(len(game.jobs) + 1, limits.JOBS, "open jobs", "End one with `/job done` or `/job drop`.")
    game, id = (game.with_world_name(offer.to) if offer.to else game).next_id()
    job = Job(
        id=id,
        opened=scene.position,
        name=parsing.name(offer.name),
        pays=parsing.price(offer.pays, "A job's payment"),
        advance=parsing.price(offer.advance or "0", "An advance"),
        to=offer.to.id if offer.to else None,
        due=None if offer.due is None else _read_deadline(game, offer.due),
        late=offer.late,
        tons=offer.tons,
        people=offer.people,
        patron=parsing.name(offer.patron) if offer.patron else "",
    )
    if parsing.namesake(game.jobs, job.name):
        raise Refusal(f"There is already a job called {job.name}. Give this one another name.", code="name_taken")
    if job.advance > job.pays:
        raise Refusal(
            f"The advance of {formatting.credits(job.advance)} is more than the job pays, "
            f"{formatting.credits(job.pays)}. `pays` is the whole sum, with the advance in it.",
            code="advance_too_large",
        )
    game = put_on_offer(game, scene, job)
    if not taken:
        return game
    require_able_to_take(game, job)
    return take(game, scene, job)


def put_on_offer(game: Campaign, scene: Scene, job: Job) -> Campaign:
    """Store a new or changed offer, and announce it."""
    _require_a_journey(game, job)
    scene.headline(f"{job.patron or 'A patron'} offers a job: {job.name}")
    scene.facts.news.append(scene.title)
    return game.with_job(job)


def _read_deadline(game: Campaign, typed: str) -> int:
    """Parse a date, or a number of days or weeks from today. Refuse one that has passed."""
    span = re.fullmatch(r"(?:in )?([-+]?[\d,]+) ?(d|days?|w|weeks?)?", parsing.fold(typed))
    if span:
        days = parsing.whole(span[1], "A number of days", -limits.DAYS, limits.DAYS)
        day = game.day + days * (WEEK if (span[2] or "").startswith("w") else 1)
    else:
        day = parsing.date(typed)
    if day < game.day:
        raise Refusal(
            f"That deadline has passed, since today is {formatting.date(game.day)}. Give a later date, or a number "
            "of days.",
            code="due_date_past",
        )
    return day


def _require_a_journey(game: Campaign, job: Job) -> None:
    """Refuse a job that carries something, unless the books are open and it goes to another world."""
    if not job.carries:
        return
    game.require_books("A job that carries cargo or people")
    if job.to is None:
        raise Refusal("A job that carries cargo or people needs a world to go to. Add `to`.", code="destination_needed")
    if job.to == game.here:
        raise Refusal(
            f"The ship is at {game.world_name(job.to)} already, and that job is to carry something there.",
            code="already_there",
        )


def require_able_to_take(game: Campaign, job: Job) -> None:
    """Refuse a job whose load has nowhere to go, or for which the ship has no room."""
    _require_a_journey(game, job)
    if job.carries:
        ports.require_in_system(game)
    if job.tons:
        _require_hold(game, job)
    if job.people:
        _require_staterooms(game, job)


def take(game: Campaign, scene: Scene, job: Job) -> Campaign:
    """Take a job: load what it carries, and collect its advance."""
    game = _board_people(_stow_freight(game, scene, job), job)
    scene.headline(f"{scene.doer} takes the job {job.name}", "good")
    scene.facts.news = [scene.title]
    scene.say(deadlines.in_words(game, job), "Terms")
    life_support.warn_if_low(game, scene)
    if job.advance:
        game = purse.receive(game, scene, job.advance, ledger.advance_memo(job), "jobs")
    return game.with_job(replace(job, taken=True))


def _require_hold(game: Campaign, job: Job) -> None:
    cargo.require_room_for_lots(game, 1)
    free = cargo.room_for_more(game)
    if free is not None and job.tons > free:
        raise Refusal(
            f"The job {job.name} needs {formatting.tons(job.tons)} of hold, and {formatting.tons(max(free, 0))} of it "
            "is free. Make room first.",
            code="hold_full",
        )


def _stow_freight(game: Campaign, scene: Scene, job: Job) -> Campaign:
    if not job.tons:
        return game
    game, id = game.next_id()
    lot = Lot(
        id,
        parsing.unused_name(job.name, game.cargo),
        job.tons,
        banned_at=job.banned_at,
        through=True,
        to=job.to,
        job=job.id,
    )
    return cargo.with_new_lot(game, scene, lot)


def _require_staterooms(game: Campaign, job: Job) -> None:
    limits.require_room(len(game.passengers) + 1, limits.PASSENGER_GROUPS, "passenger groups", "Put some off.")
    free = loading.room(game, loading.LoadCaps()).staterooms
    if job.people > free:
        raise Refusal(
            f"The job {job.name} needs {formatting.count(job.people, 'stateroom')}, and the ship has {free:,} free. "
            "Make room first.",
            code="no_berths",
        )


def _board_people(game: Campaign, job: Job) -> Campaign:
    if not job.people:
        return game
    group = Passengers(parsing.unused_name(job.name, game.passengers), "middle", job.people, to=job.to, job=job.id)
    return game.with_passengers((*game.passengers, group))


def require_clear_of_customs(game: Campaign, job: Job) -> None:
    """Refuse if any of a job's freight is before customs."""
    for lot in game.cargo:
        if lot.job == job.id and lot.where != "landed":
            cargo.require_not_before_customs(game, lot)


def _without(game: Campaign, job: Job) -> Campaign:
    """End a job, and put off whatever it still has aboard."""
    require_clear_of_customs(game, job)
    game = game.with_cargo(tuple(lot for lot in game.cargo if lot.job != job.id))
    game = game.with_passengers(tuple(group for group in game.passengers if group.job != job.id))
    return replace(game, jobs=tuple(other for other in game.jobs if other.id != job.id))


def _pay(game: Campaign, scene: Scene, job: Job, amount: int | None = None) -> Campaign:
    """End a job that is done, and collect `amount`, or else what it has still to pay today."""
    amount = job.still_to_pay(game.day) if amount is None else amount
    told = f"The job {job.name} is done{', but late' if job.is_late_on(game.day) else ''}"
    advance = f", after the advance of {formatting.credits(job.advance)}" if job.advance else ""
    scene.explain(job.ending)
    scene.say(f"{told}. It pays {formatting.credits(amount)}{advance}.")
    scene.facts.news.append(told)
    game = _without(game, job)
    if job.reason:
        game = replace(game, stories=replace(game.stories, served=job.patron))
    return purse.earn(game, scene, amount, f"Job: {job.name}", "jobs") if amount else game


def finish(game: Campaign, scene: Scene, job: Job, pays: int | None = None) -> Campaign:
    """Pay for a job that the referee says is done. `pays` is another sum to pay now."""
    if not job.taken:
        raise Refusal(f"The job {job.name} has not been taken. `/job list` has its buttons.", code="job_not_taken")
    if job.carries and job.to != game.here:
        raise Refusal(
            f"The job {job.name} is done when its load reaches {game.world_name(job.to or 0)}. `/job drop` ends it "
            "sooner.",
            code="job_not_delivered",
        )
    game = _pay(game, scene, job, pays)
    scene.headline(f"{job.patron or 'The patron'} pays for the job {job.name}", "good")
    return game


def drop(game: Campaign, scene: Scene, job: Job) -> Campaign:
    """End a job that is not done. One that was taken puts off its load, and returns its advance as a bill."""
    scene.headline(f"{scene.doer} {'drops' if job.taken else 'passes on'} the job {job.name}")
    scene.facts.news.append(scene.title)
    return _give_up(game, scene, job)


def with_freight_in(game: Campaign, lots: Sequence[Lot]) -> list[Job]:
    """List the jobs that any of these lots is carried for."""
    return [job for job in game.jobs if any(lot.job == job.id for lot in lots)]


def fail(game: Campaign, scene: Scene, job: Job) -> Campaign:
    """End a job whose freight was taken. It puts off its people, keeps its advance and pays nothing more."""
    kept = "; the crew keep the advance" if job.advance else ""
    scene.facts.news.append(f"The job {job.name} fails, and pays nothing more{kept}")
    scene.warn(f"{scene.facts.news[-1]}.")
    return _without(game, job)


def _give_up(game: Campaign, scene: Scene, job: Job) -> Campaign:
    game = _without(game, job)
    return bills.charge(game, scene, Bill(f"Advance returned for {job.name}", job.advance * job.taken, "jobs"))


def _people_aboard(game: Campaign, job: Job) -> int:
    return sum(group.count for group in game.passengers if group.job == job.id)


def _carrying(game: Campaign) -> list[Job]:
    return [job for job in game.jobs if job.taken and job.carries]


def _unloaded(game: Campaign) -> list[Job]:
    """List the jobs whose freight, or any of whose people, the ship no longer has."""
    return [
        job
        for job in _carrying(game)
        if _people_aboard(game, job) < job.people or (job.tons and all(lot.job != job.id for lot in game.cargo))
    ]


def drop_the_unloaded(game: Campaign, scene: Scene) -> Campaign:
    """Drop each job that has lost any of its load."""
    for job in _unloaded(game):
        scene.facts.news.append(f"The job {job.name} is dropped, without its load")
        scene.warn(f"{scene.facts.news[-1]}.")
        game = _give_up(game, scene, job)
    return game


def advances_to_return(game: Campaign) -> list[Sum]:
    """State the advances of the jobs that have lost any of their load."""
    return [Sum(f"Advance returned for {job.name}", -job.advance) for job in _unloaded(game) if job.advance]


def sums_of_a_jump(game: Campaign, to: int | None, day: int) -> list[Sum]:
    """State what the jobs for a world pay on a day, and the advances of those whose freight is left behind."""
    if not game.jobs:
        return []
    leaving = game.with_cargo(tuple(lot for lot in game.cargo if lot.where != "landed"))
    return [*advances_to_return(leaving), *_payments([job for job in _carrying(game) if job.to == to], day)]


def sums_after_customs(game: Campaign, lots: Sequence[Lot]) -> list[Sum]:
    """State what the jobs for this world pay if their freight, which is among these lots, lands."""
    return _payments([job for job in with_freight_in(game, lots) if job.to == game.here], game.day)


def _payments(done: Sequence[Job], day: int) -> list[Sum]:
    return [Sum(f"The job {job.name}, on delivery", pay) for job in done if (pay := job.still_to_pay(day))]


def pay_for_deliveries(game: Campaign, scene: Scene) -> Campaign:
    """Pay for each job whose whole load has now been set down at this world."""
    for job in [job for job in _carrying(game) if job.to == game.here]:
        job = replace(job, people=_people_aboard(game, job))
        is_waiting = job.people or any(lot.job == job.id and lot.where != "landed" for lot in game.cargo)
        game = game.with_job(job) if is_waiting else _pay(game, scene, job)
    return game


def mention_offers(game: Campaign, scene: Scene) -> Campaign:
    """Name, on arrival, the jobs for this world that are still on offer."""
    if offered := [job.name for job in game.jobs if not job.taken and job.to == game.here]:
        scene.say(formatting.listing(offered), "Jobs on offer here")
    return game
