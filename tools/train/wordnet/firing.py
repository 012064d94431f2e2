"""Count how often derived entries could fire in transcripts, to find the ones that mislead.

    python -m tools.train.wordnet.firing {words,idioms} FOLDER...

The count is rough: it ignores word classes, and lets only a pronoun fill a gap.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from tools.train.wordnet.morphology import noun_bases, verb_bases
from tools.train.wordnet.tables import DERIVED, read_rows
from tools.train.wordnet.written import bare

_TOKEN = re.compile(r"n't|'[a-z]+|[a-z]+(?:-[a-z]+)*?(?=n't)|[a-z]+(?:-[a-z]+)*|[.,?!]")
_PRONOUNS = frozenset({"it", "them", "him", "her", "me", "you", "us", "that", "this"})
_POSSESSIVES = frozenset({"my", "your", "his", "her", "its", "our", "their"})


def _lines(folders: Iterable[Path]) -> Iterator[list[str]]:
    for path in (p for folder in folders for p in sorted(folder.rglob("*")) if p.is_file()):
        for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
            if not line.startswith(("@", "%")):  # headers and tiers of CHAT files
                yield _TOKEN.findall(line.lower())


@cache
def _forms(token: str) -> frozenset[str]:
    slot = token in _POSSESSIVES or token.endswith(("self", "selves"))
    return frozenset({token, *noun_bases(token), *verb_bases(token), *(["*"] if slot else [])})


def count_words(lines: Iterable[list[str]]) -> list[tuple[int, str]]:
    counts = Counter(token for line in lines for token in line)
    return [(counts[row[0].lower()], "\t".join(row)) for row in read_rows(DERIVED / "words.tsv")]


def count_idioms(lines: Iterable[list[str]]) -> list[tuple[int, str]]:
    table = read_rows(DERIVED / "idioms.tsv")
    rows = {tuple(bare(row[0]).split()): "\t".join(row) for row in table}
    prefixes = {key[:end] for key in rows for end in range(1, len(key))}
    counts: Counter[tuple[str, ...]] = Counter()
    for line in lines:
        partial: set[tuple[str, ...]] = set()
        for token in line:
            longer = {(*start, form) for start in (*partial, ()) for form in _forms(token)}
            counts.update(longer & rows.keys())
            gapped = {start for start in partial if token in _PRONOUNS and len(start) == 1}
            waiting = {(*start, "{") for start in gapped}
            closed = {(key[0], key[2]) for key in longer if len(key) == 3 and key[1] == "{"}
            counts.update(key for key in closed if "{Np" in rows.get(key, ""))
            partial = (longer & prefixes) | waiting
    return [(counts[key], row) for key, row in rows.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description="Count derived entries in transcripts.")
    parser.add_argument("kind", choices=("words", "idioms"))
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    count = count_words if arguments.kind == "words" else count_idioms
    for number, row in sorted(count(_lines(arguments.folders)), reverse=True):
        if number:
            print(number, row, sep="\t")


if __name__ == "__main__":
    main()
