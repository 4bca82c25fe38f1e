"""Fights and characters in and out as files."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from bot.cards.markup import escape
from bot.cards.parts import File, notice
from bot.commands import path, showing
from bot.commands.call import Call, Channel, Reply, Request
from bot.fight import characters, exports, names, spreadsheets
from bot.fight.characters import Catalogue
from bot.fight.game import AnyGame
from bot.fight.library import Library, Shelf
from bot.fight.model import AnyCharacter
from bot.fight.options import Option, Suggest, System, Upload
from bot.fight.play import Result
from bot.fight.report import Kind, Line, listing, plural
from bot.refusal import Refusal


class FightExport(Request, frozen=True, kw_only=True):
    """The whole fight as a JSON file, for the GM."""

    async def answer(self, call: Call) -> Reply:
        channel = await call.read()
        scene = channel.scene(channel.latest)
        scene.require_gm("export the fight")
        file = File("fight.json", exports.dump(exports.fight_file(scene.game, scene.fight)))
        waiting = ["-# The action that is waiting for an answer is not in it."] if scene.fight.pending else []
        return [notice("`/fight import` restores this in any channel.", *waiting, file=file)]


class FightImport(Request, frozen=True, kw_only=True):
    """Restore an exported fight here, with you as its GM."""

    file: Annotated[Upload, Option("From /fight export")]

    async def answer(self, call: Call) -> Reply:
        file = exports.parse(self.file.data, exports.FightFile)
        game = call.game_named(file.system)
        async with call.lock() as channel:
            path.require_no_fight(channel)
            fight = exports.read_fight(game, file, channel.loaded.serial + 1, call.user)
            title = f"A fight is restored: {game.title}, {plural(len(fight.combatants), 'combatant')}"
            result = Result(fight, [Line(Kind.TITLE, title)], private=True)
            await path.write(channel, None, path.commit_of(channel, channel.depth + 1, result))
            return await showing.outcome(channel, None, result)


class CharacterExport(Request, frozen=True, kw_only=True):
    """Your saved characters as a file."""

    name: Annotated[str | None, Option("Default: all of them", Suggest.CHARACTER)] = None
    format: Annotated[Literal["json", "csv"], Option("Default: json; csv opens in a spreadsheet")] = "json"

    async def answer(self, call: Call) -> Reply:
        own = (await call.library()).characters(call.user)
        if not own:
            raise Refusal("You have no saved characters here. `/character create` makes one.")
        name = self.name and names.choose(self.name, [item.name for item in own], "saved character")
        files = [
            (game := call.game(item.system), exports.saved_sheet_file(game, item.body))
            for item in own
            if name in (None, item.name)
        ]
        if self.format == "csv":
            data = spreadsheets.write(files)
        else:
            data = exports.dump(exports.SheetsFile(exports.FORMAT, [file for _, file in files]))
        file = File(f"characters.{self.format}", data)
        return [notice(f"{plural(len(files), 'character')}. `/character import` reads this.", file=file)]


class CharacterImport(Request, frozen=True, kw_only=True):
    """Save characters from our JSON, or a CSV with one sheet a row."""

    file: Annotated[Upload, Option("A .json or .csv file")]
    system: System = None
    replace: Annotated[bool, Option("Overwrite saved characters with the same names")] = False

    async def answer(self, call: Call) -> Reply:
        channel = await call.read()
        async with call.host.library_lock(call.place.guild):
            library = await call.library()
            lines = await asyncio.to_thread(self._import, channel, library)
            await call.host.servers.save(call.place.guild, library.changed)
        return [notice(*map(escape, lines))]

    def _import(self, channel: Channel, library: Library) -> list[str]:
        """Nothing is saved unless every sheet is good."""
        call, ignored = channel.call, set[str]()
        armouries: dict[str, Mapping[str, Any]] = {}
        imported: dict[tuple[str, str], str] = {}
        for place, game, file in self._sheets(channel, ignored):
            if game.key not in armouries:
                armouries[game.key] = Catalogue(game, library, call.user, channel.staff).armoury()
            with exports.at(place):
                who = exports.read_sheet(game, file, armouries[game.key])
                if (game.key, names.key(who.name)) in imported:
                    raise Refusal(f"{who.name} is in the file twice.")
                imported[game.key, names.key(who.name)] = who.name
                self._keep(library, call.user, game, who)
        if not imported:
            raise Refusal("That file holds no characters.")
        lines = [f"Imported {plural(len(imported), 'character')}: {listing(imported.values(), most=30)}."]
        return [*lines, f"Left out, as no sheet has them: {listing(sorted(ignored))}."] if ignored else lines

    def _sheets(self, channel: Channel, ignored: set[str]) -> list[tuple[str, AnyGame, exports.SheetFile]]:
        def game_of(system: str) -> AnyGame:
            return channel.game(system or self.system)

        suffix = self.file.filename.rpartition(".")[2].casefold()
        if suffix in ("csv", "tsv", "txt"):
            return list(spreadsheets.read(self.file.data, game_of, ignored))
        if suffix != "json":
            raise Refusal("Give a .json file from `/character export`, or save the spreadsheet as “CSV UTF-8”.")
        found = []
        for number, file in enumerate(exports.parse(self.file.data, exports.SheetsFile).characters, 1):
            with exports.at(place := f"Character {number}"):
                found.append((place, game_of(file.system or ""), file))
        return found

    def _keep(self, library: Library, user: int, game: AnyGame, who: AnyCharacter) -> None:
        saved, body = library.character(user, game.key, who.name), characters.encode(who)
        if saved is None:
            library.add(user, game.key, Shelf.CHARACTER, who.name, body)
        elif self.replace:
            saved.name = who.name
            library.update(saved, body)
        elif characters.decode(game, saved.body) != who:
            raise Refusal(f"you already have a different {saved.name}. Import with replace to overwrite it.")
