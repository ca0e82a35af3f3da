"""Explain a judged move: the reason, the two futures, and the sentences that tell them."""

from collections import Counter
from dataclasses import replace

from montecarlo_core.coaching.differences import Difference, visible_difference
from montecarlo_core.coaching.futures import cards_of
from montecarlo_core.coaching.judging import VERDICT_NODES, Judgement, Truth
from montecarlo_core.coaching.reasons import Reason, reason_for
from montecarlo_core.coaching.reviewed import Mark, ReviewedMove
from montecarlo_core.coaching.words import Names
from montecarlo_core.common.phrases import Phrase, percent, sentences
from montecarlo_core.rules.moves import Move
from montecarlo_core.search.engine import Engine, Verdict

_MOST_WINNERS_TO_COMPARE = 4

_ALREADY_LOST = Phrase("As the cards really lay, the game was already lost.")


def explained(
    engine: Engine, played: ReviewedMove, truth: Truth, judged: Judgement, typed: bool
) -> ReviewedMove:
    """The move with all that a review says of it."""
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
        verdict_before=truth.before,
        verdict=truth.after,
    )
    difference = _difference(engine, played, better) if better else None
    if difference:
        played = replace(played, reason=difference.text, foresight=difference.foresight)
    reason = None
    if truth.lost_the_win:
        in_cards = names._replace(typed=False)
        reason = reason_for(engine, in_cards, played.position, played.move, is_lost=True)
    if not reason:
        text = _about_any_move(names, played, judged)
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
            blamed_cards=reason.blamed_cards,
            foresight=reason.foresight if is_foreseeable else played.foresight,
            ends_within=reason.ends_within,
            stranded=reason.stranded,
            dead_end=reason.dead_end,
        )
        text = _about_the_loss(names, played, judged, reason, difference)
    return replace(played, sentence=_numbered(played, text) if typed else text)


def loss_in_short(names: Names, played: ReviewedMove) -> str:
    """The move that lost a deal, and one that would have won, for the summary of a review."""
    return sentences(_numbered(played, _how_it_lost(names, played)), _would_win(names, played))


def how_hard_to_see(move: ReviewedMove) -> str:
    """For the move that lost a deal. Nobody is blamed for what could hardly be foreseen."""
    if move.mark is not Mark.MISTAKE:
        return Phrase("That was bad luck.") if move.mark else ""
    return _look_ahead(move.foresight) if move.foresight else Phrase("There was a better move.")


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


def _numbered(played: ReviewedMove, text: str) -> str:
    return Phrase("Move {number}: {sentences}", number=played.number, sentences=text)


def _about_any_move(names: Names, played: ReviewedMove, judged: Judgement) -> str:
    move, lost = names.move(played.move), _ALREADY_LOST if played.was_lost else ""
    if played.mark is Mark.ONLY_MOVE:
        return Phrase("Playing {move} was the only way to keep the win.", move=move)
    if played.better:
        is_harmless = played.verdict is Verdict.WINNABLE
        return sentences(
            Phrase("Playing {move} was a mistake.", move=move),
            _shares(names, played, played.better, judged),
            played.reason or Phrase("The cards in sight show no simple reason."),
            _look_far_ahead(played),
            Phrase("As the cards really lay, it did no harm.") if is_harmless else lost,
        )
    if played.chance is not None and not judged.is_exact:
        share = percent(played.chance)
        figure = Phrase("Winnable shuffles after {move}: {share}.", move=move, share=share)
        return sentences(figure, lost)
    if played.was_lost:
        return Phrase("The game was already lost before {move}.", move=move)
    if played.verdict is Verdict.WINNABLE:
        return Phrase("After {move}, the game could still be won.", move=move)
    return Phrase("The solver cannot judge {move}.", move=move)


def _about_the_loss(
    names: Names,
    played: ReviewedMove,
    judged: Judgement,
    reason: Reason,
    difference: Difference | None,
) -> str:
    facts = [_how_it_lost(names, played), reason.outcome]
    facts += [_would_win(names, played), _other_partner(names, played)]
    seen = difference.text if difference else ""
    if played.better and not judged.is_exact:
        # A table has little room, and shows the two shares above its chart.
        is_named = not names.typed and played.better == played.instead
        shares = "" if is_named else _shares(names, played, played.better, judged)
        return sentences(*facts, shares, seen, _look_far_ahead(played))
    is_unlucky = played.mark is Mark.BAD_LUCK
    return sentences(*facts, Phrase("No move looked clearly better.") if is_unlucky else seen)


def _how_it_lost(names: Names, played: ReviewedMove) -> str:
    move = names.move(played.move)
    if played.mark is Mark.MISTAKE:
        return Phrase("Playing {move} was a mistake that lost the game.", move=move)
    if played.mark is Mark.BAD_LUCK:
        return Phrase("Playing {move} lost the game by bad luck.", move=move)
    return Phrase("Playing {move} lost the game.", move=move)


def _would_win(names: Names, played: ReviewedMove) -> str:
    if not played.winning_line:
        return ""
    move = names.move(played.winning_line[0])
    if names.rules.view(played.position).unseen:
        return Phrase("As the cards really lay, {move} would have kept the win.", move=move)
    return Phrase("Playing {move} would have kept the win.", move=move)


def _other_partner(names: Names, played: ReviewedMove) -> str:
    """What the winning line does with a card that was played, if it later finds another use."""
    rules, position = names.rules, played.position
    taken = set(rules.cards(position, played.move))
    copies = Counter(map(names.card, cards_of(position)))
    for index, move in enumerate(played.winning_line):
        cards = rules.cards(position, move)
        position = rules.play(position, move)
        kept, others = [c for c in cards if c in taken], [c for c in cards if c not in taken]
        if len(kept) == 1 and others and copies[card := names.cards(kept)] == 1:
            later = names.cards(others)
            use = Phrase("{card} could then leave later, with {cards}.", card=card, cards=later)
            return use if index else ""
    return ""


def _shares(names: Names, played: ReviewedMove, better: Move, judged: Judgement) -> str:
    return Phrase(
        "Winnable shuffles: {share} after {move}, but {better_share} after {better}.",
        share=percent(judged.chance or 0),
        move=names.move(played.move),
        better_share=percent(judged.better_chance),
        better=names.move(better),
    )


def _look_far_ahead(played: ReviewedMove) -> str:
    return _look_ahead(played.foresight) if played.foresight and played.foresight > 1 else ""


def _look_ahead(moves: int) -> str:
    if moves == 1:
        return Phrase("Looking one move ahead would have shown a better move.")
    return Phrase.counted(
        "To find a better move, you had to look {count} move ahead.",
        "To find a better move, you had to look {count} moves ahead.",
        count=moves,
    )
