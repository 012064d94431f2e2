"""Removes from a project whatever is left of the people whose transcripts or rows have gone.

`plan` says what would go and what stays, and changes nothing. Its `carry_out` does it.
"""

from __future__ import annotations

from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.forgetting import derived, journal, norms, settings
from acamrit_tui.semstat.correcting.forgetting.steps import Plan

__all__ = ["Plan", "plan"]


def plan(project: Project, *, unplaced: bool = False) -> Plan:
    """For a project whose store is up to date. With `unplaced`, all that has no place goes.

    The journal is changed late, since it tells which settings are to go: a run that is cut short
    can be made again.
    """
    made = Plan()
    if project.scan().files:
        corpus = Corpus.open(project, upkeep=False)
        norms.add_steps(made, corpus)
        settings.add_steps(made, corpus, unplaced=unplaced)
        journal.add_steps(made, corpus, unplaced=unplaced)
    else:
        norms.add_steps_for_nobody(made, project)
        settings.add_steps_for_nobody(made, project)
        journal.add_steps_for_nobody(made, project)
    derived.add_steps(made, project)
    return made
