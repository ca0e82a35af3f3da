"""Easy deals for a newcomer, whose first cards should not wait for a search.

They are the first easy seeds from a million up, by the fingerprint of the rules. A test finds
them again.
"""

FIRST_DEALS: dict[str, tuple[int, ...]] = {
    "ce734756cec042af": (
        *(1000001, 1000002, 1000004, 1000005, 1000021, 1000022, 1000028, 1000034),
        *(1000038, 1000048, 1000050, 1000052, 1000054, 1000057, 1000063, 1000065),
        *(1000070, 1000073, 1000077, 1000092, 1000093, 1000095, 1000096, 1000098),
    ),
}
