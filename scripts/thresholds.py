"""Measure where the levels of the built-in games part, and write the module that ships that."""

from pathlib import Path

from montecarlo_core import Registry
from montecarlo_core.coaching import thresholds
from montecarlo_core.coaching.levels import measure_thresholds
from montecarlo_core.search.engines import open_engine


def main() -> None:
    registry, path = Registry.load(installed=False), Path(thresholds.__file__)
    entries = []
    for variant in registry.variants:
        rules = registry.rules(variant.name)
        thresholds.SHIPPED.setdefault(rules.fingerprint, None)  # so a new game gets the full sample
        measured = measure_thresholds(open_engine(rules))
        entries.append(f'    "{rules.fingerprint}": {measured},  # {rules.name}\n')
        print(entries[-1], end="", flush=True)
    head = path.read_text(encoding="utf-8").partition(" = {")[0]
    path.write_text(f"{head} = {{\n{''.join(entries)}}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
