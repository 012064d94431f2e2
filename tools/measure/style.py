"""Measures the style analysis on the speech corpora: python -m tools.measure.style DATA

Prints the tables of docs/methods/style.md: each feature set's accuracy on each task, the spread
over seeds, and how often groups drawn at random are said to differ.
"""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from acamrit_tui.semstat import style
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.style.features import Counts, unheeded
from acamrit_tui.semstat.style.sets import ALL, feature_sets
from acamrit_tui.semstat.style.validation import Design, Score, validate
from acamrit_tui.semstat.tables.listing import shown
from tools.data import data_parser
from tools.projects import tagged

CORPORA = ("cabnc", "icsi", "primock57", "rev16")
MIN_WORDS, SEEDS, DRAWS = 500, 5, 200
RANDOM_GROUPS = [(12, 12), (6, 30), (8, 8, 8)]


def print_tables(corpora: list[Corpus]) -> dict[str, style.Style]:
    cabnc, icsi = corpora[:2]
    icsi.people.attributes["sex"] = icsi.text.speakers.label.map(lambda label: label[0])
    tasks = {
        "sex, CABNC": ([cabnc], ["sex"], style.LINEAR),
        "the same, network": ([cabnc], ["sex"], style.NETWORK),
        "sex, ICSI": ([icsi], ["sex"], style.LINEAR),
        "four corpora": (corpora, [], style.LINEAR),
        "four, network": (corpora, [], style.NETWORK),
        "the three with times": (corpora[:3], [], style.LINEAR),
    }
    results = {}
    for name, (own, split, classifier) in tasks.items():
        start = time.process_time()
        found = style.analyse(
            own, Scope(questions=True), split, min_words=MIN_WORDS, classifier=classifier
        )
        results[name] = found
        sizes = np.bincount(found.features.participants.group).tolist()
        print(f"{name}: people {sizes}, {time.process_time() - start:.1f} s of CPU", flush=True)
    print("| Features |", " | ".join(results), "|")
    for row in next(iter(results.values())).sets:
        cells = (_cell(result.scores.get(row.name)) for result in results.values())
        print(f"| {row.name} |", " | ".join(cells), "|", flush=True)
    return results


def _cell(score: Score | None) -> str:
    """In brackets if shuffled groups often do as well."""
    if score is None:
        return shown(None)
    return f"({score.accuracy})" if score.p > 0.05 else str(score.accuracy)


def all_together(features: style.Features, design: Design) -> Score:
    sets = [own for own in feature_sets(features) if own.name == ALL]
    return validate(features, sets, design, unheeded)[ALL]


def random_groups(features: style.Features, sizes: tuple[int, ...], seed: int) -> style.Features:
    group = np.repeat(np.arange(len(sizes)), sizes)
    drawn = np.random.default_rng(seed).permutation(len(features.words))[: len(group)]
    participants = replace(
        features.participants,
        groups=[str(number) for number in range(len(sizes))],
        group=group,
        person=np.arange(len(group)),
        words=features.participants.words[drawn],
    )
    return replace(
        features,
        participants=participants,
        words=features.words[drawn],
        meanings=features.meanings[drawn],
        counts={kind: Counts(c.items, c.values[drawn]) for kind, c in features.counts.items()},
        histograms={name: own[drawn] for name, own in features.histograms.items()},
    )


def print_false_findings(features: style.Features) -> None:
    for sizes in RANDOM_GROUPS:
        draws = (random_groups(features, sizes, seed) for seed in range(DRAWS))
        scores = [all_together(own, Design.of(own.participants, style.LINEAR, 0)) for own in draws]
        accuracy, false = np.mean([(s.accuracy, 100 * (s.p <= 0.05)) for s in scores], axis=0)
        print(f"random groups of {sizes}: accuracy {accuracy:.1f}, p <= 0.05 in {false:.1f}%")


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    with ExitStack() as stack:
        results = print_tables([stack.enter_context(tagged(data, [name])) for name in CORPORA])
    for name in ("sex, CABNC", "four corpora"):
        features, design = results[name].features, results[name].design._replace(shuffles=1)
        found = [all_together(features, design._replace(seed=n)).accuracy for n in range(SEEDS)]
        print(f"{name}, all, by seed: {found}, mean {np.mean(found):.1f}", flush=True)
    print_false_findings(results["sex, CABNC"].features)


if __name__ == "__main__":
    main()
