"""What happened, as data. Cards, the log and the terminal all render it.

A line's text is plain: no markup, and users' text goes in as it is.
"""

from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct


class Kind(IntEnum):
    """In the order that a card shows them within a section."""

    TITLE = 0
    OUTCOME = 1
    WORKING = 2
    CHANGE = 3
    NOTE = 4


class Line(Struct, array_like=True, omit_defaults=True):
    kind: Kind
    text: str
    public: str | None = None
    """What players read in its place, where it holds a hidden figure. Empty leaves the line out."""

    def read(self, everything: bool) -> str:
        return self.text if everything or self.public is None else self.public


Report = list[Line]
"""Each title opens a section."""


class Mods(tuple[tuple[str, int], ...]):
    """Named modifiers. They print as `+ 7 REF + 5 Autofire − 2 wounded`."""

    total: int

    def __new__(cls, mods: Iterable[tuple[str, int]] = ()) -> "Mods":
        """A modifier of 0 is left out."""
        made = super().__new__(cls, [mod for mod in mods if mod[1]])
        made.total = sum([value for _, value in made])
        return made

    def __str__(self) -> str:
        return " ".join([f"{'−' if value < 0 else '+'} {abs(value)} {name}" for name, value in self])


def plural(count: float, noun: str, many: str = "") -> str:
    return f"{count:g} {noun if count == 1 else many or noun + 's'}"


def listing(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most`."""
    shown = list(words)
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)
