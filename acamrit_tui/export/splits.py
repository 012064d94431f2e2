"""Chooses the attributes whose groups an export compares."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from acamrit_pipeline.errors import UsageError
from acamrit_tui.export.privacy.gate import Gate
from acamrit_tui.semstat.corpus.groups import Grouping, groups
from acamrit_tui.semstat.corpus.people.table import UNKNOWN, value_key
from acamrit_tui.semstat.corpus.scope import Scope

MOST_SPLITS = 10  # unless the analyst chooses
_MOST_GROUPS = 20
_BATTERY = 4  # so many attributes with the same values are a survey's rating questions


@dataclass(frozen=True, eq=False)
class Split:
    """An attribute or saved subcorpus, and the groups that it makes as they are exported."""

    name: str
    request: str  # as `--split` takes it
    grouping: Grouping


def offered(gate: Gate) -> dict[str, str]:
    """All that may be compared, each with its request; a survey's rating questions come last."""
    requests = {name: own.split for name, own in gate.attributes.items() if own.split}
    requests |= {n: n for n in sorted(gate.corpus.settings.subcorpora) if n not in gate.attributes}
    last = sorted(ratings(gate), key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(9), name))
    return {name: requests[name] for name in [*(n for n in requests if n not in last), *last]}


def ratings(gate: Gate) -> set[str]:
    """The exported attributes that are on one scale with several others."""
    exported = {name: own for name, own in gate.attributes.items() if own.split}
    scales = {name: frozenset(own.labels) - {UNKNOWN} for name, own in exported.items()}
    uses = Counter(scales.values())
    return {name for name, scale in scales.items() if uses[scale] >= _BATTERY}


def chosen(gate: Gate, scope: Scope, names: list[str] | None) -> list[Split]:
    """Those that the analyst names or else the first few, if they make a few groups."""
    requests = offered(gate)
    if names is None:
        return list(islice(_usable(gate, scope, requests), MOST_SPLITS))
    spellings = {value_key(name): name for name in requests}
    named = [spellings[key] for key in map(value_key, names) if key in spellings]
    return list(_usable(gate, scope, {name: requests[name] for name in named}))


def _usable(gate: Gate, scope: Scope, requests: dict[str, str]) -> Iterator[Split]:
    for name, request in requests.items():
        try:
            grouping = groups(gate.corpus, scope, [request])
        except UsageError:
            continue
        if len(grouping.groups) <= _MOST_GROUPS and any(g.people > 1 for g in grouping.groups):
            yield Split(name, request, grouping)
