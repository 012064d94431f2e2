"""Style, after Ries (1999): can groups be told apart, by what, and is it topic or manner?"""

from __future__ import annotations

from collections.abc import Sequence

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.style.features import Features, Progress, measure, unheeded
from acamrit_tui.semstat.style.result import Style
from acamrit_tui.semstat.style.sets import feature_sets
from acamrit_tui.semstat.style.validation import LINEAR, NETWORK, Design, validate

__all__ = ["LINEAR", "NETWORK", "Features", "Style", "analyse", "classify", "measure"]

_MEASURING = 0.15  # its share of the time


def analyse(
    corpus: Corpus | Sequence[Corpus],
    scope: Scope,
    split: Sequence[str],
    progress: Progress = unheeded,
    *,
    min_words: int | None = None,
    classifier: str = LINEAR,
) -> Style:
    """Several projects are pooled or, if `split` is empty or `corpus`, set against each other."""
    corpora = [corpus] if isinstance(corpus, Corpus) else corpus
    features = measure(
        corpora, scope, split, min_words, lambda share, doing: progress(_MEASURING * share, doing)
    )
    return classify(
        features,
        classifier,
        lambda share, doing: progress(_MEASURING + (1 - _MEASURING) * share, doing),
    )


def classify(
    features: Features, classifier: str = LINEAR, progress: Progress = unheeded, seed: int = 0
) -> Style:
    """The slow half of `analyse`, which does not touch the corpus."""
    sets, design = feature_sets(features), Design.of(features.participants, classifier, seed)
    scores = validate(features, [own for own in sets if not own.lack], design, progress)
    return Style(features, design, sets, scores)
