"""Shorthands for playing at the table."""


async def falke(table, command, rolled="", target="Militant 1", **options):
    """The GM enters Falke's dice."""
    return await table.gm(f"modern {command}", as_="Falke", target=target, rolled=rolled, **options)


def gun(table, name, who="Falke"):
    return next(weapon for weapon in table[who].weapons if weapon.name == name)


def lost(table, name="Militant 1"):
    sheet = table[name].sheet
    return sheet.max_hp - sheet.hp


def ones(count):
    return " ".join("1" * count)
