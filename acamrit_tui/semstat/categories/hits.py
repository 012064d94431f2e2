"""A project's content categories: their names and hits, and new rules for them."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES, Project
from acamrit_tui.semstat.categories import Mapper, editing, read_map, rules
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.tables.wording import NOT

_KINDS = {"sem": rules.SEM, "word": rules.WORDS, "query": rules.QUERIES}


def names(project: Project) -> list[str]:
    """Every category's path, such as Service/Staff, each parent before its children."""
    return read_map(project).names


def assign(project: Project, category: str, kind: str, rule: str) -> bool:
    """Add a `sem` field, a `word` or phrase, or a `query` to a category, which may be new.

    Returns whether the rule was new to it. A profile's row such as "not A5.1+" is a `sem` too.
    """
    if kind not in _KINDS:
        raise UsageError(f"a rule is one of {', '.join(_KINDS)}, not {kind!r}")
    if kind == "sem" and rule.startswith(NOT):
        kind, rule = "query", f'[sem="{rule}"]'
    return bool(editing.add_rules(project, {category: {_KINDS[kind]: [rule]}}))


def category_hits(corpus: Corpus) -> dict[str, Hits]:
    """Each category's hits in the whole project, in order and not overlapping.

    A parent has its children's too. Negated uses are apart, under "not Service/Staff", which is
    there only if it has any.
    """
    return corpus.cached("categories", lambda: _Mapped(corpus)).current()


class _Mapped:
    """The hits, kept up to date with corrections and with the file."""

    def __init__(self, corpus: Corpus) -> None:
        self._project, self._tokens = corpus.project, corpus.text.tokens
        self._stamp: str | None = None

    def current(self) -> dict[str, Hits]:
        path = self._project.path(CATEGORIES)
        if (stamp := resources.stamp([path] if path.exists() else [])) != self._stamp:
            mapper = Mapper(read_map(self._project))
            found = mapper.apply(self._tokens, 0, len(self._tokens))
            self._hits = {name: Hits(*spans) for name, spans in found.items()}
            self._mapper, self._stamp = mapper, stamp
        return {n: hits for n, hits in self._hits.items() if len(hits) or not n.startswith(NOT)}

    def after_change(self, start: int, stop: int) -> None:
        if self._stamp is None:
            return
        for name, new in self._mapper.apply(self._tokens, start, stop).items():
            old = self._hits[name]
            low, high = old.starts.searchsorted(np.array([start, stop], old.starts.dtype))
            sides = list(zip((old.starts, old.stops), new))
            if not all(np.array_equal(was[low:high], now) for was, now in sides):
                spliced = (np.concatenate([was[:low], now, was[high:]]) for was, now in sides)
                self._hits[name] = Hits(*spliced)
