"""The compiled engine. Every module here but `loading` imports numba."""
