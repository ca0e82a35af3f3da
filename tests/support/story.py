"""One story of four sittings, which every front end must be able to tell.

`sitting_at(seed)` is an asynchronous context manager that opens the front end on the same store
each time: at that seed, or with None at the latest unfinished game. It gives a player, with:

    await player.do(deed)       # one of `Deed`
    await player.see(text)      # waits until the text shows
    await player.shows(text)    # whether it shows now

In that text, a space comes before the number of cards that are left.
"""

from enum import Enum, auto

GAMES_PLAYED = [(42, "abandoned", 50)]
"""The seed, result and cards left of each game that the story leaves in the statistics."""


class Deed(Enum):
    TAKE_THE_KINGS = auto()  # c1 and d1
    HINT = auto()
    UNDO = auto()
    REDO = auto()
    PAUSE = auto()
    RESUME = auto()
    RESTART = auto()
    GIVE_UP = auto()
    KEEP_PLAYING = auto()


async def tell_the_story(sitting_at):
    async def until(text, *deeds):
        assert not await player.shows(text), f"{text!r} shows already, so it would prove nothing"
        for deed in deeds:
            await player.do(deed)
        await player.see(text)

    async with sitting_at(42) as player:
        await player.see(" 52")
        await until(" 50", Deed.TAKE_THE_KINGS)
        await until("keeps the deal winnable. This hint knows the stock.", Deed.HINT)
        await until("Give up this game?", Deed.RESTART)
        await until(" 52", Deed.KEEP_PLAYING, Deed.UNDO)
        await until(" 50", Deed.REDO)
        await until("Paused", Deed.PAUSE)
    async with sitting_at(7) as player:
        await player.see(" 52")
    async with sitting_at(None) as player:
        await player.see("Paused")
        await until("played and not won", Deed.RESUME, Deed.RESTART)
        await until(" 52", Deed.GIVE_UP)
    async with sitting_at(None) as player:
        await player.see("42")
        await player.see(" 52")
