"""What `autoplay` prints."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from rich.columns import Columns

from montecarlo_cli.board import draw_board
from montecarlo_cli.console import Listing, bar, console, say, show_table
from montecarlo_cli.describe import ending, heading
from montecarlo_cli.request import is_the_solver
from montecarlo_core import Game, Playthrough, Record, Rules, Score, Strategy, Summary, printable
from montecarlo_core.display import move_name
from montecarlo_core.plugins.mixes import parts_of

_HISTOGRAM_WIDTH = 36
_HISTOGRAM_ROWS = 10


def as_json(
    rules: Rules, seed: int | None, strategies: Sequence[Strategy], summary: Summary
) -> dict[str, object]:
    scores = ("strategy", "games", "won", "lost", "unknown", "win_rate", "interval", "left")
    pairs = ("first", "second", "games", "only_first", "only_second", "difference", "interval")
    facts: dict[str, object] = {"variant": rules.name, "parts": parts_of(rules), "seed": seed}
    if summary.playthroughs:
        facts["moves"] = [str(move) for move in summary.playthroughs[0].moves]
    return facts | {
        "results": [
            {key: getattr(score, key) for key in scores} | {"sees_stock": strategy.sees_stock}
            for score, strategy in zip(summary.scores, strategies, strict=True)
        ],
        "comparisons": [{key: getattr(pair, key) for key in pairs} for pair in summary.comparisons],
    }


def show_games(game: Game, strategies: Sequence[Strategy], played: Sequence[Playthrough]) -> None:
    rules = game.rules
    say(heading(rules, game.seed), "bold")
    say(draw_board(rules, game.position))
    for strategy, playthrough in zip(strategies, played, strict=True):
        history = Record(rules, game.position, playthrough.moves).positions()
        moves = [
            f"{number:>2}. {move_name(rules, history[number - 1], move, typed=True)}"
            for number, move in enumerate(playthrough.moves, 1)
        ]
        say()
        say(f"Strategy {strategy.name}: {printable(strategy.summary)}", "bold")
        output = console()
        output.print(Columns(moves, column_first=True, padding=(0, 2)), width=min(output.width, 80))
        if playthrough.result == "unknown":
            say("The result is unknown: the budget ran out. A larger --max-nodes may decide it.")
            continue
        say(ending(rules, history[-1], len(game.moves) + len(moves)), "bold")
        if is_the_solver(strategy) and playthrough.result == "lost":
            say("No order of play wins this deal.")


def show_summary(
    rules: Rules, seeds: range, strategies: Sequence[Strategy], summary: Summary
) -> None:
    say(f"{rules.title}, seeds {seeds[0]} to {seeds[-1]}", "bold")
    show_table(summary)
    _show_notes(strategies, summary.scores)
    for score in summary.scores:
        if score.left:
            say()
            show_table(_histogram(score, len(rules.variant.deck)))


def show_comparison(
    seeds: range, strategies: Sequence[Strategy], summaries: Mapping[Rules, Summary]
) -> None:
    """Several sets of rules on the same seeds: a block of bars for each strategy."""
    for index, strategy in enumerate(strategies):
        scores = {rules.name: summary.scores[index] for rules, summary in summaries.items()}
        unknown = [">Unknown"] * any(score.unknown for score in scores.values())
        rows = [
            [
                name,
                f"{score.win_rate:.1%}" if score.won + score.lost else "-",
                "{:.1%} to {:.1%}".format(*score.interval),
                *[f"{score.unknown:,}"] * len(unknown),
                bar(score.win_rate),
            ]
            for name, score in scores.items()
        ]
        if index:
            say()
        title = f"Strategy {strategy.name}, seeds {seeds[0]} to {seeds[-1]}"
        show_table(Listing(["Rules", ">Win rate", ">95% interval", *unknown, ""], rows, title))
    _show_notes(strategies, [score for each in summaries.values() for score in each.scores])


def _show_notes(strategies: Sequence[Strategy], scores: Sequence[Score]) -> None:
    notes = [f"{strategy.name} sees the stock." for strategy in strategies if strategy.sees_stock]
    if any(score.unknown for score in scores):
        notes.append(
            "A rate leaves unknown games out. Its interval allows for any outcome of them."
        )
    if notes:
        say("\n" + "\n".join(notes), "dim")


def _histogram(score: Score, cards: int) -> Listing:
    """The games by the cards that they left. The fewest has its own row, as the wins are there."""
    fewest = min(score.left)
    span = 2 * ceil(cards / (2 * _HISTOGRAM_ROWS))  # even, since cards mostly leave in twos
    games: Counter[int] = Counter()
    for left, count in score.left.items():
        games[ceil((left - fewest) / span)] += count
    rows = []
    for row in range(max(games) + 1):
        top = fewest + row * span
        label = f"{top - span + 1}-{min(top, cards)}" if row else fewest
        drawn = bar(games[row] / max(games.values()), width=_HISTOGRAM_WIDTH)
        rows.append([label, f"{games[row] / games.total():.1%}", drawn])
    return Listing([">Cards", ">Games", ""], rows, f"Cards left: {score.strategy}")
