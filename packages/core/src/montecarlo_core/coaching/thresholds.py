"""Where the levels of the built-in games part. `scripts/thresholds.py` writes this file."""

# By the fingerprint of the rules: the least ease of a medium deal and of an easy one, or None
# where the deals do not differ.
SHIPPED: dict[str, tuple[tuple[int, int], tuple[int, int]] | None] = {
    "ce734756cec042af": ((9, -3734), (20, -1314)),  # monte-carlo
    "2dc9868d6c0a62a8": ((25, -4488), (55, -1144)),  # classic
    "fc57ebdf735c19ba": ((8, -7556), (29, -6176)),  # two-decks
    "d77209a8543261d4": ((0, -5916), (0, -4998)),  # weddings
    "5bb346ca429b8cb7": ((41, -1123), (52, -1010)),  # neighbour
    "3ea3324117607671": ((77, -726), (93, -520)),  # thirteens
    "1ca88f3dc2a96e29": None,  # simple-carlo
    "96541bc801ef27df": ((146, -1238), (158, -644)),  # quatorze
    "56fc0399e96ae132": None,  # simple-pairs
    "548ae8d35135774e": None,  # block-ten
    "6712e270c3470810": None,  # simple-tens
    "af8278494d17e4e1": ((0, -2118), (1, -2080)),  # aces-square
    "723e2f0da273de52": None,  # elevens
    "3b8c496d30e16ac0": None,  # tens
    "88504888351dba53": ((85, -520), (114, -428)),  # fifteens
    "67ecb743d09982e1": ((6, -4400), (29, -2626)),  # fourteen-out
    "aec3bf96479e08db": ((0, -2740), (11, -5328)),  # nestor
    "031b402883b88315": ((0, -4576), (0, -2700)),  # giza
    "fb9e09335a04e20c": ((0, -2640), (3, -2474)),  # pyramid
    "58cf38f076894df4": ((5, -3442), (16, -2482)),  # relaxed-pyramid
}
