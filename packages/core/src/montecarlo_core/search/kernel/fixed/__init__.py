"""The compiled twin of `search.fixed`, whose modules explain the method.

A set of cards can be longer than a machine word, so it is an array of `CARD_WORDS` of them. The
layout always lies in the first.
"""
