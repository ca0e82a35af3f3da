"""Words that several screens share."""


def deal_name(seed: int | None) -> str:
    return "own deck" if seed is None else f"#{seed}"
