"""Measures the part-of-speech queue: the share of the tagger's errors that its first part meets.

    python -m tools.measure.review_queue DATA

Each dev file is taken as a project, whose words go in the order that Postedit's queue gives them.
An error is a process tag other than the one that `claws.convert` derives from the treebank.
"""

from __future__ import annotations

from acamrit_pipeline.text.arrays import Mask
from acamrit_tui.semstat.correcting.queues import by_doubt
from tools.data import Data, data_parser, treebanks_with
from tools.train.claws import gold, heldout

_SHARES = (0.05, 0.1, 0.2)


def errors_in_queue_order(examples: list[gold.Example]) -> Mask:
    outcome = heldout.tagged(examples)
    return ~outcome.right[by_doubt(outcome.tokens.word, outcome.confidence)]


def measure(data: Data) -> None:
    print("text\twords\terrors", *(f"first {share:.0%}" for share in _SHARES), sep="\t")
    for name in treebanks_with("dev"):
        sentences = gold.from_treebank(data.documents(name, split="dev"))
        wrong = errors_in_queue_order([split for split, _ in sentences])
        met = (wrong[: int(share * len(wrong))].sum() / wrong.sum() for share in _SHARES)
        print(name, len(wrong), wrong.sum(), *(f"{share:.1%}" for share in met), sep="\t")


if __name__ == "__main__":
    measure(data_parser(__doc__).parse_args().data)
