"""Words that several screens share."""


def deal_name(seed: int | None) -> str:
    return "own deck" if seed is None else f"#{seed}"


def sentence(error: ValueError) -> str:
    text = str(error)
    return f"{text[:1].upper()}{text[1:]}."
