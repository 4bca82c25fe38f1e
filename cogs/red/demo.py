"""The demo's opening round. Every die is given, so it always plays the same way."""

from typing import Any

STATS = (
    "REF 8, DEX 7, BODY 7, WILL 7, MOVE 6, LUCK 6, Shoulder Arms 6, Autofire 6, Handgun 6, Athletics 5, Evasion 6, "
    "armor Light Armorjack"
)

OPENING: list[tuple[str, str, dict[str, Any]]] = [
    ("player", "fight join", {"name": "V", "stats": STATS, "weapons": "Assault Rifle, Heavy Pistol, Grenade"}),
    ("gm", "fight add", {"template": "Ganger", "count": 3, "at": "14"}),
    ("gm", "map new", {}),
    ("gm", "red throw", {"as": "V", "target": "Ganger 1", "rolled": "7 4 2 5 1 3 2"}),
    ("gm", "fight next", {"rolled": "8 5"}),
    # Double 6s, a Collapsed Lung, and a death save that fails as the gang's turn begins.
    (
        "gm",
        "red autofire",
        {"target": "Ganger 1", "weapon": "Assault Rifle", "end": True, "rolled": "7 6 6 1 3 8"},
    ),
    ("gm", "red shoot", {"target": "V", "end": True, "rolled": "4 9 5 6 4"}),
    ("gm", "fight answer", {"choice": "dodge", "rolled": "6 3"}),
]
