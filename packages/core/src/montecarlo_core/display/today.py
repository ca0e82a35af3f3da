"""What a new day brings: its deal, its puzzle, and the mistakes that wait to be put right."""

from datetime import date

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.streaks import Streak
from montecarlo_core.display.values import Action, Row
from montecarlo_core.games.wording import DEAL, PUZZLE, daily_name
from montecarlo_core.rules.position import Status
from montecarlo_core.session.dealer import Deal
from montecarlo_core.session.state import Mode, SessionState

YOUR_MISTAKES = Phrase("Your mistakes")


def waiting_today(navigator: Navigator, state: SessionState, offer: Offers) -> tuple[Action, ...]:
    """What is not done, apart from what is on the table. Nothing while a game is being played."""
    is_playing = state.status is Status.PLAYING
    is_idle = state.mode in (Mode.PLAYING, Mode.WAITING) and not (state.steps or state.guided)
    if is_playing and (state.puzzle or not is_idle):
        return ()
    waiting = []
    if state.to_do.deal and not (is_playing and state.day == state.today):
        waiting.append(daily_action(navigator, offer, DEAL, state.today))
    if state.to_do.puzzle:
        waiting.append(daily_action(navigator, offer, PUZZLE, state.today))
    if state.to_do.mistakes:
        waiting.append(mistakes_action(navigator, offer, state.to_do.mistakes))
    return tuple(waiting)


def daily_action(navigator: Navigator, offer: Offers, kind: str, today: date) -> Action:
    return offer(
        f"daily-{kind}",
        daily_name(kind, today, today),
        lambda: _open_day(navigator, kind, today),
        icon="calendar" if kind == DEAL else "puzzle",
    )


def mistakes_action(navigator: Navigator, offer: Offers, count: int) -> Action:
    opening = navigator.at_the_table(navigator.session.open_mistake)
    return offer(
        "mistakes", YOUR_MISTAKES, opening, enabled=count > 0, value=str(count), icon="review"
    )


def streak_of(navigator: Navigator, kind: str) -> Streak:
    return Streak(navigator.session.store, kind, navigator.session.state.today)


def calendar_of(navigator: Navigator, offer: Offers, kind: str) -> Row:
    return streak_of(navigator, kind).calendar(offer, lambda day: _open_day(navigator, kind, day))


def _open_day(navigator: Navigator, kind: str, day: date) -> None:
    navigator.close_all()
    if kind == DEAL:
        navigator.session.new_game(Deal(day=day))
    else:
        navigator.session.puzzle(day=day)
