"""Explain a judged move: the reason, the two futures, and the sentence that tells them."""

from collections import Counter
from dataclasses import replace

from montecarlo_core.coaching.differences import Difference, visible_difference
from montecarlo_core.coaching.judging import VERDICT_NODES, Judgement, Truth
from montecarlo_core.coaching.reasons import Reason, reason_for
from montecarlo_core.coaching.reviewed import Mark, ReviewedMove
from montecarlo_core.coaching.words import Names, spelled
from montecarlo_core.rules.moves import Move
from montecarlo_core.search.engine import Engine, Verdict

_MOST_WINNERS_TO_COMPARE = 4


def explained(
    engine: Engine, played: ReviewedMove, truth: Truth, judged: Judgement, typed: bool
) -> ReviewedMove:
    """The move with everything that a review says of it."""
    names = Names(engine.rules, played.position, typed)
    better = _plainest_winner(engine, played, judged) if judged.is_exact else judged.better
    instead = better
    if truth.lost_the_win and better not in judged.winners:
        instead = next(iter(judged.winners), None)
    played = replace(
        played,
        chance=judged.chance,
        chance_before=judged.best_chance,
        mark=judged.mark,
        better=better,
        winning_line=_winning_line(engine, played, truth, instead) if instead else (),
    )
    difference = _difference(engine, played, better) if better else None
    if difference:
        played = replace(played, reason=difference.text, foresight=difference.foresight)
    reason = None
    if truth.lost_the_win:
        in_cards = names._replace(typed=False)
        reason = reason_for(engine, in_cards, played.position, played.move, is_lost=True)
    if not reason:
        sentences = _about_any_move(names, played, truth, judged)
    else:
        # A blockage says all there is to see. With nothing unseen, so does a run of moves.
        if reason.is_blockage or (judged.is_exact and played.foresight != 1):
            difference = None
        # Where cards were unseen, the dead end was one of many, and no foresight would show it.
        is_foreseeable = played.better and (judged.is_exact or reason.is_blockage)
        played = replace(
            played,
            reason=reason.text,
            blamed=reason.blamed,
            foresight=reason.foresight if is_foreseeable else played.foresight,
            ends_within=reason.ends_within,
            stranded=reason.stranded,
            dead_end=reason.dead_end,
        )
        sentences = _about_the_loss(names, played, judged, reason, difference)
    return replace(played, sentence=" ".join(filter(None, sentences)))


def how_hard_to_see(move: ReviewedMove) -> str:
    """For the move that lost a deal. Nobody is blamed for what could hardly be foreseen."""
    if move.mark is not Mark.MISTAKE:
        return "That was bad luck." if move.mark else ""
    if move.foresight is None:
        return "Another move had a better chance."
    if move.foresight == 1:
        return "Looking one move ahead showed a better move."
    return f"Finding a better move took looking {spelled(move.foresight, 'move')} ahead."


def _plainest_winner(engine: Engine, played: ReviewedMove, judged: Judgement) -> Move | None:
    """With nothing unseen, one win is as good as another, so take the one that teaches most.

    That is another partner for a card that was played, or else a move that visibly did better.
    """
    for winner in judged.winners:
        if set(winner.cells) & set(played.move.cells):
            return winner
    for winner in judged.winners[:_MOST_WINNERS_TO_COMPARE]:
        if (difference := _difference(engine, played, winner)) and difference.foresight == 1:
            return winner
    return judged.better


def _difference(engine: Engine, played: ReviewedMove, better: Move) -> Difference | None:
    return visible_difference(engine.rules, engine.rules.view(played.position), played.move, better)


def _winning_line(
    engine: Engine, played: ReviewedMove, truth: Truth, first: Move
) -> tuple[Move, ...]:
    if truth.line[:1] == (first,):
        return truth.line
    if truth.before is not Verdict.WINNABLE:
        return ()
    solution = engine.solve(engine.rules.play(played.position, first), VERDICT_NODES)
    return (first, *solution.moves) if solution.verdict is Verdict.WINNABLE else ()


def _subject(names: Names, played: ReviewedMove) -> str:
    """Those who type moves read a list of them, so they get the move's number too."""
    name = names.move(played.move)
    return f"Move {played.number}, {name}," if names.typed else name


def _about_any_move(
    names: Names, played: ReviewedMove, truth: Truth, judged: Judgement
) -> list[str]:
    move = _subject(names, played)
    if played.mark is Mark.ONLY_MOVE:
        return [f"{move} was the only move that kept the win."]
    if played.chance is None:
        return [f"{move} is too hard for the solver to judge."]
    if not played.better:
        return [f"{move} left a chance of {played.chance:.0%}."]
    harm = "The game was already lost." if truth.before is Verdict.UNWINNABLE else ""
    return [
        f"{move} was a mistake: its chance was {_odds(judged)} for {names.move(played.better)}.",
        played.reason or "Counting the moves in sight does not show why.",
        _look_ahead(played),
        "It did no harm this time." if truth.after is Verdict.WINNABLE else harm,
    ]


def _about_the_loss(
    names: Names,
    played: ReviewedMove,
    judged: Judgement,
    reason: Reason,
    difference: Difference | None,
) -> list[str]:
    move, loss = _subject(names, played), f"After it, {reason.outcome}."
    winner = names.move(played.winning_line[0]) if played.winning_line else ""
    would_win = f"would have won{_other_partner(names, played)}."
    wins = f"{winner} {would_win}" if winner else ""
    if played.mark is Mark.BAD_LUCK:
        return [f"{move} lost the game by bad luck: no move looked clearly better.", loss, wins]
    if not played.better:
        return [f"{move} lost the game.", loss, wins]
    mistake = f"{move} was a mistake that lost the game."
    seen = difference.text if difference else ""
    if judged.is_exact:
        return [mistake, loss, wins, seen]
    odds = f"Its chance was {_odds(judged)} for {names.move(played.better)}"
    if played.instead == played.better and winner:
        return [mistake, loss, f"{odds}, which {would_win}", seen, _look_ahead(played)]
    luck = f"As the unseen cards lay, {wins}" if winner else ""
    return [mistake, loss, f"{odds}.", seen, _look_ahead(played), luck]


def _other_partner(names: Names, played: ReviewedMove) -> str:
    """What the winning line does with a card that was played, if it later finds another use."""
    rules, position = names.rules, played.position
    taken = set(rules.cards(position, played.move))
    copies = Counter((*position.cells, *position.stock, *position.waste))
    for index, move in enumerate(played.winning_line):
        cards = rules.cards(position, move)
        position = rules.play(position, move)
        kept, others = [c for c in cards if c in taken], [c for c in cards if c not in taken]
        if kept and others and all(copies[card] == 1 for card in kept):
            return f", keeping {names.cards(kept)} for {names.cards(others)}" if index else ""
    return ""


def _odds(judged: Judgement) -> str:
    return f"{judged.chance:.0%}, against {judged.better_chance:.0%}"


def _look_ahead(played: ReviewedMove) -> str:
    if not played.foresight or played.foresight == 1:
        return ""
    return f"Seeing that took looking {spelled(played.foresight, 'move')} ahead."
