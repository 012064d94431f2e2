"""Measures how many of a project's themes survive when a tenth of its people are dropped.

A theme survives if one of the new themes has mostly the same passages: of those that either has,
among the people who are left, at least half are in both.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.passages.themes.finding import Found, find

SAME = 0.5


def stability(corpus: Corpus, runs: int) -> tuple[int, float, float]:
    """The number of themes, the share that survive, and the share whose very label does."""
    person = passages_of(corpus).person
    whole, people = find(corpus, np.arange(len(person)), None), np.unique(person)
    surviving, labels = [], []
    for run in range(runs):
        dropped = np.random.default_rng(run).permutation(people)[: round(len(people) / 10)]
        left = np.flatnonzero(~np.isin(person, dropped))
        part = find(corpus, left, None)
        before, after = (_members(own, len(person), left) for own in (whole, part))
        both = before @ after.T
        either = before.sum(axis=1)[:, None] + after.sum(axis=1) - both
        surviving.append(np.mean((both / np.maximum(either, 1)).max(axis=1) >= SAME))
        labels.append(np.mean([label in part.labels for label in whole.labels]))
    return len(whole.labels), float(np.mean(surviving)), float(np.mean(labels))


def _members(found: Found, passages: int, among: Ints) -> Floats:
    members = np.zeros((len(found.labels), passages), np.float32)
    members[found.theme, found.passage] = 1
    return members[:, among]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path, metavar="PROJECT")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    print("project\tthemes\tsurvive\tsame label")
    for folder in arguments.projects:
        project = Project.at(folder)
        sausage.update(project)
        count, surviving, labels = stability(Corpus.open(project), arguments.runs)
        print(f"{folder.name}\t{count}\t{surviving:.0%}\t{labels:.0%}", flush=True)


if __name__ == "__main__":
    main()
