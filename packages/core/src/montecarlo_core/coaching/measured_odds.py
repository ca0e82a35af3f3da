"""How often each built-in game can be won. benchmarks/odds.py writes this file."""

# By the rules' fingerprint: the winnable share of the decided deals, the number of deals that
# were tried, and the number that stayed undecided.
MEASURED_ODDS: dict[str, tuple[float, int, int]] = {
    "ce734756cec042af": (0.8797, 1_000_000, 0),  # monte-carlo
    "2dc9868d6c0a62a8": (0.8909, 100_000, 2),  # classic
    "fc57ebdf735c19ba": (0.9401, 100_000, 28),  # two-decks
    "d77209a8543261d4": (0.4100, 10_000, 50),  # weddings
    "5bb346ca429b8cb7": (0.9935, 100_000, 0),  # neighbour
    "3ea3324117607671": (0.9938, 100_000, 1),  # thirteens
    "1ca88f3dc2a96e29": (1.0000, 100_000, 0),  # simple-carlo
    "96541bc801ef27df": (0.9989, 100_000, 0),  # quatorze
    "56fc0399e96ae132": (0.2446, 1_000_000, 0),  # simple-pairs
    "548ae8d35135774e": (0.0364, 1_000_000, 0),  # block-ten
    "6712e270c3470810": (0.8463, 1_000_000, 0),  # simple-tens
    "af8278494d17e4e1": (1.0000, 100_000, 0),  # aces-square
    "723e2f0da273de52": (0.1070, 1_000_000, 0),  # elevens
    "3b8c496d30e16ac0": (0.0910, 1_000_000, 0),  # tens
    "88504888351dba53": (0.9994, 100_000, 0),  # fifteens
    "67ecb743d09982e1": (0.9240, 10_000, 0),  # fourteen-out
    "aec3bf96479e08db": (0.5780, 10_000, 0),  # nestor
    "031b402883b88315": (0.3700, 10_000, 0),  # giza
    "fb9e09335a04e20c": (0.6662, 10_000, 0),  # pyramid
    "58cf38f076894df4": (0.6693, 10_000, 0),  # relaxed-pyramid
}
