"""A project's content categories: their names, and new rules for them."""

from __future__ import annotations

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.categories import editing, read_map, rules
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
