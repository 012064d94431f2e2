from collections import Counter

import numpy as np
import pytest

from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts, counts, tally
from acamrit_tui.semstat.counting.numbering import Pairs

WORDS = ["tea", "bus", "rain", "cold", "the", "cheap", "waited"]


@pytest.fixture
def talk(make_corpus, monkeypatch):
    """People who each speak in several files, counted in many small pieces."""
    monkeypatch.setattr(tally, "PIECE_TOKENS", 64)
    random = np.random.default_rng(3)
    turns = [(n % 5, random.choice(WORDS, random.integers(1, 40)).tolist()) for n in range(30)]
    files = {
        f"{n}.txt": f"<person id=P{person}>\n<q> Anything else?\n<r> {' '.join(words)}."
        for n, (person, words) in enumerate(turns)
    }
    return make_corpus(files), turns


@pytest.mark.parametrize(("key", "length"), [("word", 1), ("2gram", 2), ("4gram", 4)])
def test_counts_and_people_agree_with_a_naive_count(talk, key, length):
    corpus, turns = talk
    uses = [
        (person, " ".join(words[start : start + length]))
        for person, words in turns
        for start in range(len(words) - length + 1)
    ]
    found = GroupCounts.of(corpus, Scope(), CountSpec((key,)))
    counts, people = (Counter(item for _, item in own) for own in (uses, set(uses)))
    assert dict(zip(found.items, found.samples[0].count.tolist())) == counts
    assert dict(zip(found.items, found.samples[0].people.tolist())) == people
    assert len(found.hits(0)) == counts[found.items[0]]


def test_a_subcorpus_may_divide_a_persons_files(talk):
    corpus, turns = talk
    found = GroupCounts.of(corpus, Scope(("document = 0.txt",)), CountSpec(("word",)))
    assert dict(zip(found.items, found.samples[0].count.tolist())) == Counter(turns[0][1])


def test_the_rarest_of_very_many_ngrams_are_left_out_and_it_is_said(talk, monkeypatch):
    monkeypatch.setattr(counts, "MAX_GRAMS", 20)
    found = GroupCounts.of(talk[0], Scope(), CountSpec(("2gram",)))
    assert 0 < len(found.items) <= 20
    assert found.samples[0].count.min() >= found.floor > 1
    assert str(found.floor) in found.notes()[0]


def test_pairs_keep_their_numbers_as_the_table_grows():
    random, pairs, seen = np.random.default_rng(0), Pairs(), {}
    for _ in range(6):
        first, second = random.integers(1, 120, (2, 3000))
        numbers = pairs.number(first, second)
        assert np.array_equal(pairs.split(numbers), [first, second])
        for pair, number in zip(zip(first.tolist(), second.tolist()), numbers.tolist()):
            assert seen.setdefault(pair, number) == number
