"""Measures false findings and power: python -m tools.measure.significance DATA

Real speakers are drawn at random, so every finding is false. For power, a threefold difference is
planted in some of the words that at least a third of them use, in two ways: uses are added at
random to the first group, or the other groups' uses are thinned to a third.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.counting.items import CountSpec, Items
from acamrit_tui.semstat.stats import measures, significance
from acamrit_tui.semstat.stats.person_counts import PersonCounts
from acamrit_tui.semstat.stats.significance import Sample, Sums
from tools.data import data_parser
from tools.projects import tagged

PLANTED_SHARE = 0.1  # of the words that qualify, in each draw
CHI_SQUARED_AT_1_PERCENT = 6.63


@dataclass(frozen=True)
class Design:
    """A way to draw groups of people, and what to count of their talk."""

    name: str
    sizes: tuple[int, ...]  # people in each group; 0 is everyone else, as a norm
    fewest_words: int = 1
    most_words: int | None = None  # of each person's, so that they talk about equally
    field: str = "word"


DESIGNS = [
    Design("36 and 36, 2,000 words or more", (36, 36), 2000),
    Design("36 and 36, 2,000 words each", (36, 36), 2000, 2000),
    Design("36 and 36, any amount of talk", (36, 36)),
    Design("12 and 12, 500 words each", (12, 12), 500, 500),
    Design("12 and 12, 500 words each, by field", (12, 12), 500, 500, "sem"),
    Design("12 and 12, any amount of talk", (12, 12)),
    Design("5 and 5, 500 words or more", (5, 5), 500),
    Design("8 and 64, 500 words or more", (8, 64), 500),
    Design("8 and 64, any amount of talk", (8, 64)),
    Design("4 and 30, 500 words or more", (4, 30), 500),
    Design("four groups of 18, 500 words or more", (18, 18, 18, 18), 500),
    Design("200 and 200, any amount of talk", (200, 200)),
    Design("72 against a norm, any amount of talk", (72, 0)),
    Design("24 against a norm, 500 words each", (24, 0), 500, 500),
    Design("24 against a norm, 500 words each, by field", (24, 0), 500, 500, "sem"),
    Design("12 against a norm, 500 words or more", (12, 0), 500),
    Design("6 against a norm, 500 words or more", (6, 0), 500),
    Design("6 against a norm, any amount of talk", (6, 0)),
    Design("4 against a norm, 500 words or more", (4, 0), 500),
]


class Talk:
    """A table of people by items, for those people who fit a design."""

    def __init__(self, corpus: Corpus, design: Design) -> None:
        text, rows = corpus.text, np.arange(len(corpus.text.tokens))
        persons = np.repeat(corpus.people.of_speaker[text.turn_speakers], text.turns.length)
        words, items = (
            Items(corpus, CountSpec((f,))).read(rows)[1] for f in ("word", design.field)
        )
        spoken = np.flatnonzero(words)[np.argsort(persons[words != 0], kind="stable")]
        each = np.split(spoken, np.cumsum(np.bincount(persons[spoken]))[:-1])
        kept = [own[: design.most_words] for own in each if len(own) >= design.fewest_words]
        size = items.max() + 1
        counts = [np.bincount(items[own], minlength=size)[1:] for own in kept]
        sizes = [len(own) for own in kept]
        self.counts, self.words = np.array(counts, np.int32), np.array(sizes)


def samples_of(counts: Ints, words: Ints, group: Ints, is_norm: bool) -> list[Sample]:
    """As `GroupCounts` makes them. A norm's people are weighted among themselves."""
    members = [group == number for number in range(group.max() + 1)]
    weights = significance.weights(words, group >= 0)
    if is_norm:
        weights = np.select(members, [significance.weights(words, own) for own in members])
    people, items = np.nonzero(counts)
    sums = Sums.zeros(len(members), counts.shape[1] + 1)
    sums.add(PersonCounts.of(items + 1, people, counts[people, items]), group, weights, words)
    return [sums.sample(n, weights[own], words[own])[1:] for n, own in enumerate(members)]


def marked(samples: list[Sample], is_norm: bool) -> Mask:
    if is_norm:
        return significance.against_norm(samples[0], samples[1], samples[0].count > 0).significant
    return significance.between_groups(samples).significant


def _spliced(whole: Sample, items: Ints, part: Sample) -> Sample:
    whole = whole[np.arange(len(whole.count))]
    for name in significance.PER_ITEM:
        getattr(whole, name)[items] = getattr(part, name)
    return whole


def trial(talk: Talk, design: Design, random: np.random.Generator) -> list[float]:
    """One draw's figures for the columns of the report."""
    is_norm = design.sizes[-1] == 0
    sizes = [size or len(talk.words) - design.sizes[0] for size in design.sizes]
    group = np.repeat(np.arange(len(sizes)), sizes)
    drawn = random.permutation(len(talk.words))[: len(group)]
    studied = drawn[group == 0] if is_norm else drawn
    users = np.count_nonzero(talk.counts[studied], axis=0)
    counts, words = talk.counts[drawn].compress(users > 0, axis=1), talk.words[drawn]
    null = samples_of(counts, words, group, is_norm)
    chi_squared = measures.chi_squared([s.count for s in null], [s.words for s in null])
    figures = [marked(null, is_norm).any(), (chi_squared > CHI_SQUARED_AT_1_PERCENT).sum()]

    common = np.flatnonzero(users[users > 0] >= len(studied) / 3)
    planted = random.choice(common, max(round(PLANTED_SHARE * len(common)), 1), replace=False)
    real, first = counts[:, planted], (group == 0)[:, None]
    added = real + first * random.poisson(2 * np.outer(words, real.sum(axis=0) / words.sum()))
    for changed in (added, np.where(first, real, random.binomial(real, 1 / 3))):
        parts = samples_of(changed, words, group, is_norm)
        samples = [_spliced(whole, planted, part) for whole, part in zip(null, parts)]
        figures.append(marked(samples, is_norm)[planted].mean())
    return [*map(float, figures)]


def report(corpus: Corpus, draws: int) -> None:
    print("| People | Any false mark | χ² > 6.63 marks | Found: added | Found: thinned |")
    print("|---|---|---|---|---|")
    for design in DESIGNS:
        talk, random = Talk(corpus, design), np.random.default_rng(1)
        figures = np.mean([trial(talk, design, random) for _ in range(draws)], axis=0)
        print(
            "| {} | {:.1%} | {:,.0f} | {:.0%} | {:.0%} |".format(design.name, *figures), flush=True
        )


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--draws", type=int, default=1000)
    arguments = parser.parse_args()
    with tagged(arguments.data, ["cabnc"]) as corpus:
        report(corpus, arguments.draws)


if __name__ == "__main__":
    main()
