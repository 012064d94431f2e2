"""The domain of discourse: the fields that a project is about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import log

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.tables import Tokens

_MOST_SUGGESTED = 4
_LEAST_COUNT = 10
_LEAST_RATIO = 4
_LEAST_SHARE_OF_BEST = 0.1


def domain_codes(domain: Sequence[str]) -> frozenset[str]:
    """The codes of a domain as the user wrote it, or a UsageError."""
    codes = set()
    for text in domain:
        try:
            codes.add(tagset.parse(text.strip().capitalize()).code)
        except ValueError:
            close = [f"{code} ({tagset.name(code)})" for code in tagset.search(text)[:3]]
            hint = f"did you mean {' or '.join(close)}?" if close else "use a code such as F1"
            raise UsageError(f"no such domain: {text!r}; {hint}") from None
    return frozenset(codes)


def field_counts(tokens: Tokens) -> Counter[str]:
    """How many words have each code."""
    counts: Counter[str] = Counter()
    for tag, count in zip(tokens.sem.table, tokens.sem.counts().tolist()):
        counts[tagset.field(tag, polarity=False)] += count
    del counts[""]
    return counts


def suggest_domain(tokens: Tokens) -> list[str]:
    """The topical fields that tagged text uses several times as often as talk in general does."""
    counts = field_counts(tokens)
    words = counts.total()
    scores = {}
    for code, per_million in resources.rows("semtag/domains.tsv"):
        expected = float(per_million) * words / 1e6
        if counts[code] >= max(_LEAST_COUNT, _LEAST_RATIO * expected):
            scores[code] = counts[code] * log(counts[code] / expected)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_SUGGESTED]
    return [code for code in best if scores[code] >= _LEAST_SHARE_OF_BEST * scores[best[0]]]
