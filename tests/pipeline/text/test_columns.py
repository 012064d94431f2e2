import random

import numpy as np

from acamrit_pipeline.text.columns import Labels, combine


def test_labels_behave_as_a_list_of_strings():
    chance = random.Random(2)
    for size in (1, 10, 300, 70_000):
        lists = [[str(chance.randrange(size)) for _ in range(size)] for _ in range(3)]
        joined = Labels.concatenate([Labels.of(strings).compact() for strings in lists])
        expected = [string for strings in lists for string in strings]
        new = [f"new{n}" for n in range(size)]
        joined.assign(np.arange(size), Labels.of(new))
        expected[:size] = new
        assert joined.tolist() == expected
        assert sorted(joined.compact().table) == sorted(set(expected))


def test_combinations_are_numbered_alike_only_when_alike():
    chance = random.Random(3)
    columns = [Labels.of([str(chance.randrange(n)) for _ in range(500)]) for n in (3, 200, 200)]
    rows = list(zip(*(column.tolist() for column in columns)))
    examples, kinds = combine(columns)
    assert len(examples) == len(set(rows))
    assert [rows[examples[kind]] for kind in kinds] == rows
