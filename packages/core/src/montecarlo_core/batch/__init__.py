"""Many games at once: seed ranges, workers, result files and intervals."""
