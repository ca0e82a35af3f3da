"""The parts of `montecarlo advise`."""
