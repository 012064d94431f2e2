"""Measures the tagger on the treebanks' dev files, and its speed on CABNC.

    python -m tools.train.claws.measure DATA

Accuracy is by process tag, against the tags that tools.train.claws.convert derives.
"""

from __future__ import annotations

import time

import numpy as np

from acamrit_pipeline.stages import claws, npext
from acamrit_pipeline.stages.tokeniser import tokenise
from tools.data import Data, data_parser, treebanks_with
from tools.train.claws import gold, heldout

BATCH_TURNS = 30_000
_BANDS = (0, 60, 80, 90, 98, 101)


def _accuracy(examples: list[gold.Example]) -> None:
    lower = [gold.without_capitals(example) for example in examples]
    ways = {"as written": examples, "no capitals": lower}
    for name, text in (("no punctuation", examples), ("neither", lower)):
        ways[name] = [gold.without_marks(example, ("STOP", "MARK")) for example in text]
    for name, text in ways.items():
        print(f"  {name}: {heldout.tagged(text).right.mean():.1%}")


def _confidence(outcome: heldout.Outcome) -> None:
    wrong = ~outcome.right
    doubtful = np.argsort(outcome.confidence, kind="stable")[: len(wrong) // 10]
    print(f"  errors in the least confident tenth: {wrong[doubtful].sum() / wrong.sum():.0%}")
    bands = np.digitize(outcome.confidence, _BANDS)
    for band in np.unique(bands):
        said, found = outcome.confidence[bands == band].mean(), outcome.right[bands == band].mean()
        print(f"  confidence {said:.0f}%: {found:.1%} right, of {(bands == band).sum()}")
    double = outcome.tokens.c5.test(lambda tag: "-" in tag)
    saved = (double & outcome.second_is_right).sum() / wrong.sum()
    print(f"  portmanteaus: {double.mean():.1%} of words, which put {saved:.0%} of errors right")


def _speed(turns: list[str]) -> None:
    seconds, size = np.zeros(3), 0
    for start in range(0, len(turns), BATCH_TURNS):
        times = [time.process_time()]
        tokens = tokenise(turns[start : start + BATCH_TURNS]).tokens
        times.append(time.process_time())
        for stage in (claws.tag, npext.mark):
            stage(tokens)
            times.append(time.process_time())
        seconds, size = seconds + np.diff(times), size + len(tokens)
    for name, taken in zip(("tokeniser", "CLAWS", "NPEXT", "all"), [*seconds, seconds.sum()]):
        print(f"{name}: {size / taken:,.0f} tokens a second of CPU")


def measure(data: Data) -> None:
    _speed(data.turns("cabnc"))
    for name in treebanks_with("dev"):
        print(name)
        examples = [split for split, _ in gold.from_treebank(data.documents(name, split="dev"))]
        _accuracy(examples)
        _confidence(heldout.tagged(examples))


if __name__ == "__main__":
    measure(data_parser(__doc__).parse_args().data)
