"""Adds one rule to a category, as the app's key for that does."""

from __future__ import annotations

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.categories import editing, rules
from acamrit_tui.semstat.tables.wording import NOT

_KINDS = {"sem": rules.SEM, "word": rules.WORDS, "query": rules.QUERIES}


def assign(project: Project, category: str, kind: str, rule: str) -> bool:
    """Add a `sem` field, a `word` or phrase, or a `query` to a category, which may be new.

    Returns whether the rule was new to it. A profile's row such as "not A5.1+" is a `sem` too.
    """
    if kind not in _KINDS:
        raise UsageError(f"a rule is one of {', '.join(_KINDS)}, not {kind!r}")
    if kind == "sem" and rule.startswith(NOT):
        kind, rule = "query", f'[sem="{rule}"]'
    return bool(editing.add_rules(project, {category: {_KINDS[kind]: [rule]}}))
