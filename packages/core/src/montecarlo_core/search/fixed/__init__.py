"""The search for games with no refill, such as Pyramid, in which every card stays where it is.

Its shortcuts rest on one fact: in such a game, taking cards away can only help the others. The
exception is a stock that is turned several cards at a time, since taking one of its cards changes
which of the others come to the top.
"""
