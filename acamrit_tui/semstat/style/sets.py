"""The rows of the paper's Table 3: which blocks of features each one is given."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_tui.semstat.style.features import (
    AMOUNT,
    DURATION,
    OVERLAP,
    RARE,
    SEGMENTS,
    SHARE,
    TIMED,
    TURNS,
    Features,
)
from acamrit_tui.semstat.style.items import GRAMMAR, MARK, PAIR, POS, SEM, WORD, WORDNET

ALL, TOPIC, MANNER = "all", "topic", "manner"
COMMONEST = 300
# Blocks that are part of another.
COMMON, NON_TOPICAL = "common words", "common words less topical"
TOPICAL_WORDS, TOPICAL_FIELDS = "topical words", "topical fields"
_TIMED_SHARE = 0.8  # of each group must have times; the rest are given the average

# A block's share of the variance where several are joined: more for those with more features.
WEIGHTS = {
    **dict.fromkeys((WORD, PAIR), 1.0),
    **dict.fromkeys((COMMON, NON_TOPICAL, TOPICAL_WORDS), 0.5),
    **dict.fromkeys((SEM, TOPICAL_FIELDS), 0.1),
    RARE: 0.2,
    DURATION: 0.05,
    **dict.fromkeys((POS, GRAMMAR, WORDNET, SEGMENTS, OVERLAP, TURNS, MARK), 0.025),
    **dict.fromkeys((AMOUNT, SHARE), 0.01),
}
_OF_WORDS = {WORD, PAIR, MARK, RARE, COMMON, NON_TOPICAL, TOPICAL_WORDS}


class FeatureSet(NamedTuple):
    """One row of the analysis: the blocks of features that a classifier is given."""

    name: str
    blocks: tuple[str, ...]
    salient: int = 0  # if not 0, only this many of the block's most salient words
    lack: str = ""  # why it cannot be measured


_NOT_WORDS = (*TIMED, TURNS, AMOUNT, SHARE, WORDNET, GRAMMAR, POS, SEM)
_SETS = [
    FeatureSet(ALL, (*_NOT_WORDS, WORD, PAIR, MARK, RARE)),
    FeatureSet(TOPIC, (TOPICAL_WORDS, TOPICAL_FIELDS)),
    FeatureSet(MANNER, (*TIMED, TURNS, NON_TOPICAL, MARK, GRAMMAR, POS)),
    FeatureSet("active segments", (SEGMENTS,)),
    FeatureSet("overlap", (OVERLAP,)),
    FeatureSet("word duration", (DURATION,)),
    FeatureSet("all timing", TIMED),
    FeatureSet("timing and words", (*TIMED, COMMON)),
    FeatureSet("turn length", (TURNS,)),
    FeatureSet("amount of talk", (AMOUNT, SHARE)),
    FeatureSet(f"{COMMONEST} commonest words", (COMMON,)),
    FeatureSet("commonest less topical", (NON_TOPICAL,)),
    *(FeatureSet(f"{size} most salient words", (COMMON,), size) for size in (40, 20, 10)),
    FeatureSet("words and word pairs", (WORD, PAIR)),
    FeatureSet("WordNet classes", (WORDNET,)),
    FeatureSet("Biber's features", (GRAMMAR,)),
    FeatureSet("parts of speech", (POS,)),
    FeatureSet("semantic fields", (SEM,)),
]


def feature_sets(features: Features) -> list[FeatureSet]:
    """The rows for these features. Projects are told apart without words, as in the paper."""
    lacks = {block: lack for block in TIMED if (lack := _lack_of_times(features, block))}
    barred = _OF_WORDS if features.participants.by_project else set()
    found = []
    for own in _SETS:
        if own.name not in (ALL, TOPIC, MANNER):
            if not barred.isdisjoint(own.blocks):
                continue
            timed = [block for block in own.blocks if block in TIMED]
            if timed and all(block in lacks for block in timed):
                own = own._replace(lack=lacks[timed[0]])
        blocks = tuple(block for block in own.blocks if block not in barred | lacks.keys())
        found.append(own._replace(blocks=blocks))
    return found


def _lack_of_times(features: Features, block: str) -> str:
    participants = features.participants

    def without(name: str) -> list[str]:
        timed = np.bincount(participants.group, features.histograms[name].any(axis=1))
        enough = timed >= _TIMED_SHARE * np.bincount(participants.group)
        return [group for group, has_times in zip(participants.groups, enough) if not has_times]

    if not features.histograms[SEGMENTS].any():
        return "needs times"
    if without(SEGMENTS):
        return f"needs times for {', '.join(without(SEGMENTS))}"
    return "needs two timed speakers in a file" if without(block) else ""
