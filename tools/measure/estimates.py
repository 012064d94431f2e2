"""Simulates checking a random sample, and counts how often the 95% interval covers the truth.

Each FILE is a labelled set, as for `tools.judge`. Every code with 30 uses or more is sampled many
times: as it is, and after an analyst has already found most of its yeses and refused some others.
"""

from __future__ import annotations

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np

from acamrit_pipeline.text.arrays import Mask
from acamrit_tui.semstat.passages.suggestions.estimates import estimate
from tools.judge import LEAST_USES

SIZES = (20, 50, 100, 400)
BEFOREHAND = {"nothing decided": (0.0, 0.0), "70% of yeses found": (0.7, 0.05)}


def truths(path: Path) -> list[Mask]:
    """For each code, which answers have it."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        codes = [json.loads(line)["codes"] for line in lines]
    uses = Counter(code for own in codes for code in own)
    common = sorted(code for code in uses if uses[code] >= LEAST_USES)
    return [np.array([code in own for own in codes]) for code in common]


def simulate(
    truth: Mask, size: int, decided: tuple[float, float], runs: int
) -> tuple[float, float]:
    """The share of intervals that cover the truth, and their mean width."""
    random, covered, widths = np.random.default_rng([size, int(truth.sum())]), [], []
    for _ in range(runs):
        order = random.permutation(truth)
        settled = random.random(len(order)) < np.where(order, *decided)
        settled[:size] = True
        found = estimate(order & settled, ~order & settled)
        assert found is not None
        covered.append(found.low <= truth.mean() <= found.high)
        widths.append(found.high - found.low)
    return float(np.mean(covered)), float(np.mean(widths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--runs", type=int, default=200, help="for each code and size")
    arguments = parser.parse_args()
    print("set\tbeforehand\tpeople checked\tcovered\tfor the worst code\twidth")
    for path in arguments.files:
        codes = truths(path)
        for case, decided in BEFOREHAND.items():
            for size in SIZES:
                results = [simulate(truth, size, decided, arguments.runs) for truth in codes]
                covered, widths = np.array(results).T
                figures = f"{covered.mean():.1%}\t{covered.min():.1%}\t{widths.mean():.1%}"
                print(f"{path.name}\t{case}\t{size}\t{figures}", flush=True)


if __name__ == "__main__":
    main()
