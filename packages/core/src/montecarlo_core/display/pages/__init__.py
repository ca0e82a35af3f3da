"""The pages that open over the table."""

from montecarlo_core.display.navigator import Openers
from montecarlo_core.display.pages.games import GameList
from montecarlo_core.display.pages.help import help_page
from montecarlo_core.display.pages.history import StatisticsPage
from montecarlo_core.display.pages.house_rules import HouseRulesPage
from montecarlo_core.display.pages.menu import menu_page
from montecarlo_core.display.pages.new_game import new_game_page
from montecarlo_core.display.pages.puzzles import puzzles_page
from montecarlo_core.display.pages.saved import SavedGames
from montecarlo_core.display.pages.settings import settings_page
from montecarlo_core.display.review import ReviewSteps

# How each is opened. A class stands here where a page reads something once, when it opens.
PAGES: Openers = {
    "games": GameList,
    "help": lambda _: help_page,
    "house-rules": HouseRulesPage,
    "menu": lambda _: menu_page,
    "new": lambda _: new_game_page,
    "puzzles": lambda _: puzzles_page,
    "review": ReviewSteps,
    "saved": SavedGames,
    "settings": lambda _: settings_page,
    "statistics": StatisticsPage,
}
