"""The errors that input can cause."""


class InputError(ValueError):
    """Base class of every error caused by input. Its message names the cause."""


def message_of(error: InputError) -> str:
    """The message as it was raised. Unlike `str(error)`, it stays a phrase if it was one."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else str(error)


class ParseError(InputError):
    """Text that does not spell a card, move, seed, grid, deck or record."""


class RepeatedCard(ParseError):
    """A card, or a rank, that is given more often than the deck has it."""


class UnreachablePosition(ParseError):
    """A game under way that no moves could have led to."""


class IllegalMove(InputError):
    """A well-formed move that the rules do not allow in this position."""


class InvalidRules(InputError):
    """A policy, or a mix of policies, that makes no sense."""


class UnknownName(InputError):
    """No variant, policy or strategy has this name."""
