"""The commands of typed play. Their words are English in every language."""

from montecarlo_core.display import Phrase, labelled

_COMMANDS = {
    "a1-b2, KS-KD": Phrase("make a move, by its cells or by its cards"),
    "deal": Phrase("deal or turn the stock, where that is a move"),
    "board, moves": Phrase("show the cards, or list the legal moves"),
    "preview a1-b2": Phrase("see where the cards will land"),
    "hint, fair": Phrase("get a hint, or one that looks at no hidden card"),
    "accept": Phrase("play the hinted move"),
    "undo, redo, restart": Phrase("take a move back, play it again, or start over"),
    "back": Phrase("return to the last position that can be won"),
    "watch": Phrase("let the computer finish"),
    "pause": Phrase("stop the clock"),
    "new, new 42, new today, new hard, new pyramid": Phrase("deal a new game"),
    "variants, house": Phrase("choose a game, or change the rules of this one"),
    "games, resume 1": Phrase("list your saved games, or go on with one"),
    "puzzle, puzzle today, puzzle 7 easy, puzzles": Phrase("solve a puzzle"),
    "review, review 9, retry 9": Phrase("judge your moves, show one, or choose another there"),
    "stats, settings, menu, help": Phrase("open that page"),
    "quit": Phrase("leave; the game is kept"),
}

HELP = [labelled(*pair) for pair in _COMMANDS.items()]
