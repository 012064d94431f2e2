"""Print a sample of derived entries to judge: `python -m tools.train.wordnet.sample SEED`."""

import argparse
import random

from tools.train.wordnet.tables import DERIVED, read_rows

SIZE = 300


def sample(seed: int) -> list[tuple[str, str, str]]:
    """Entry, class (`idiom` for an idiom) and first tag, drawn evenly from both files."""
    words = [(row[0], row[1], row[2].split()[0]) for row in read_rows(DERIVED / "words.tsv")]
    idioms = [(row[0], "idiom", row[1].split()[0]) for row in read_rows(DERIVED / "idioms.tsv")]
    return random.Random(seed).sample(words + idioms, SIZE)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a random sample of derived entries.")
    parser.add_argument("seed", type=int)
    for row in sample(parser.parse_args().seed):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
