"""Rewrites lexicons/genesis/first-names.tsv from the first names of the 1990 US Census."""

from __future__ import annotations

import textwrap

from acamrit_pipeline.disk.resources import LEXICONS
from tools.data import Data, data_parser

LEAST_PERCENT, LEAST_RATIO, FEWEST_LETTERS = 0.002, 10, 3
_WIDTH = 110
_HEAD = """\
# First names by sex, for names whose semantic tag gives none. From the US Census of 1990 (public
# domain): each name of at least 0.002% of one sex, and ten times as common there as in the other.
being\tnames
"""


def _percentages(table: bytes) -> dict[str, float]:
    rows = (line.split() for line in table.decode().splitlines())
    return {name.lower(): float(percent) for name, percent, *_ in rows}


def _rows(being: str, own: dict[str, float], other: dict[str, float]) -> str:
    names = [
        name
        for name, percent in sorted(own.items())
        if len(name) >= FEWEST_LETTERS
        and percent >= max(LEAST_PERCENT, LEAST_RATIO * other.get(name, 0))
    ]
    return "".join(f"{being}\t{line}\n" for line in textwrap.wrap(" ".join(names), _WIDTH))


def build(data: Data) -> None:
    files = data.files("census")
    men, women = _percentages(files["dist.male.first"]), _percentages(files["dist.female.first"])
    text = _HEAD + _rows("man", men, women) + _rows("woman", women, men)
    (LEXICONS / "genesis/first-names.tsv").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    build(data_parser(__doc__).parse_args().data)
