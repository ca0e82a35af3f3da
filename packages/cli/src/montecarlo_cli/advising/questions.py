"""What `advise` asks before the layout of a game that is under way."""

from enum import Enum

from montecarlo_core import Rules


class Question(Enum):
    """Each but the first has the name of the deck file's label that answers it."""

    BEGUN = "Has the game begun? Type yes, no, the first cards, or another game's name."
    PASS = "Which pass through the stock is this?"
    STOCK = "How many cards are in the stock? Or type them all, from the top."
    WASTE = "How many cards are in the waste? Or, for better advice, type them all, top card last."

    def line_for(self, answer: str) -> str:
        """The line of a deck file that says what an answer does. A number alone is a count."""
        if self is Question.PASS:
            return f"Pass: {answer.lower().removeprefix('pass')}"
        answer = answer.rpartition(":")[2].strip()
        return f"{self.name}: {answer}{' cards' * answer.isdigit()}"


def about_the_piles(rules: Rules) -> tuple[Question, ...]:
    """The questions that these rules call for."""
    applies = {
        Question.PASS: rules.variant.passes > 1,
        Question.STOCK: stock_size(rules) > 0,
        Question.WASTE: rules.variant.passes > 0,
    }
    return tuple(question for question, is_asked in applies.items() if is_asked)


def stock_size(rules: Rules) -> int:
    return len(rules.variant.deck) - len(rules.layout.places)
