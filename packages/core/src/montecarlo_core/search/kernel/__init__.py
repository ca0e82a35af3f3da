"""The compiled engine. Importing any module here imports numba."""
