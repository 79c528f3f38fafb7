"""Lines that a table might type, made from the commands' own declarations."""

from discord import AppCommandOptionType as Kind

LEFT_OUT = ("world map", "log dice", "books show", "world import", "campaign forget", "campaign delete", "undo")
WORLDS = ["Tessaly", "Halcyon", "Oddment", "Quill", "Marrow", "0404", "New"]
TEXTS = {
    "who": ["Ilse", "Dov", "Mara", "Traveller"],
    "to": WORLDS,
    "from": WORLDS,
    "world": WORLDS,
    "name": ["Ilse", "Dov", "Liquor", "Tourists", "contraband", "torch_drives", *WORLDS],
    "value": ["on", "on_failure", "5k"],
    "amount": ["1", "Cr999", "20k", "-500", "2MCr", "1000000000MCr"],
    "ship": ["T", "T", "A", "pirate", "local"],
    "type": ["S", "M"],
    "dice": ["2D", "flux 1+"],
    "uwp": ["A788899-C", "X56????-?"],
    "hex": ["0101", "0406"],
    "date": ["365-9999", "001-0000"],
    "lot": ["Crystals", "Liquor", "Firearms"],
    "goods": ["Liquor", "Silk"],
    "role": ["pilot", "steward/medic 2", "none"],
    "due": ["020-1105"],
    "overhaul": ["001-1104"],
    "bases": ["N", "none"],
}
ODD = ["", " ", "0", "-1", "9", "A", "?", "*_`", "٣", "²", "1e999", "x" * 300, "\\", "a:b"]
LAW = ["/customs", "/encounter ship:T", "/bribe", "/arrest", "/jump to:Halcyon", "/jump to:Tessaly", "/wait days:9"]
MONEY = ["/money send amount:20k to:Halcyon jumps:1", "/money fetch amount:5k from:Halcyon jumps:1", "/money tas"]
LAW += ["/arrest lawyer:0", "/arrest naval:true lawyer:1", "/lsu week weeks:30 force:true"]
MONEY += ["/money deposit 9k", "/money withdraw 7k", "/money passages buy", "/money passages cash", "/money add 1MCr"]
TRADE = ["/trade buy", "/trade buy units:1", "/trade market", "/customs direction:export", "/customs", "/books pay"]
TRADE += [f"/trade load to:{world}" for world in WORLDS[:3]] + [f"/jump to:{world} force:true" for world in WORLDS[:3]]
TRADE += [f"/trade sell lot:{lot} broker:2" for lot in TEXTS["lot"]] + ["press sell", "/ship refuel skim"]
TRADE += ["/ship refuel refined", "/wait days:20", "/money pay 3k", "/money spend 1k", "/passengers remove"]


class SeededDice:
    def __init__(self, rng):
        self.rng = rng

    def roll(self, count):
        return tuple(self.rng.randint(1, 6) for _ in range(count))


def value(rng, parameter):
    if rng.random() < 0.06:
        return rng.choice(ODD)
    if parameter.choices:
        return rng.choice(parameter.choices).value
    if parameter.type in (Kind.integer, Kind.number):
        return rng.choice([parameter.min_value, 1, 2, 3, 6, parameter.max_value])
    by_kind = {Kind.boolean: ["true", "false"], Kind.user: ["kim", "referee"], Kind.channel: ["other"]}
    return rng.choice(by_kind.get(parameter.type) or TEXTS.get(parameter.display_name, ["9", "3", "Silk"]))


def any_line(rng, registry, buttons, usual=LAW + MONEY):
    draw = rng.random()
    if draw < 0.3 and buttons:
        return f"press {rng.choice(buttons)}"
    if draw < 0.55:
        return rng.choice(usual)
    if draw < 0.6:
        return rng.choice(["as referee", "as referee", "as kim"])
    command = registry.commands[rng.choice([name for name in registry.commands if name not in LEFT_OUT])]
    options = [parameter for parameter in command.parameters if parameter.required or rng.random() < 0.25]
    return f"/{command.qualified_name} " + " ".join(f'{each.display_name}:"{value(rng, each)}"' for each in options)


async def check_the_ledger(game):
    state, _ = await game.state()
    held = {"Purse": state.cash, "In transit": sum(transfer.amount for transfer in state.transfers)}
    held |= {f"Account at {state.world_name(account.world)}": account.balance for account in state.accounts}
    held |= {f"{member.name}'s wallet": member.wallet for member in state.crew}
    assert await game.balances() == {name: balance for name, balance in held.items() if balance}
