"""Drops from the journal what quotes transcripts that have been deleted."""

from __future__ import annotations

from acamrit_pipeline.anchors.anchors import FILE_GONE, SPEAKER_GONE
from acamrit_pipeline.edits.journal import Journal
from acamrit_pipeline.edits.ledger import Correction
from acamrit_pipeline.edits.records import Change, Record
from acamrit_pipeline.project.folder import EDITS, Project
from acamrit_tui.semstat.corpus.corpus import Corpus


def forget(corpus: Corpus, *, unplaced: bool = False) -> int:
    """Drop changes, undone or not, whose file or speaker has gone; or all that have no place."""
    overlay, entries = corpus.overlay, corpus.manifest.entries
    unread = {name for name, entry in entries.items() if entry.refusal} | {*corpus.manifest.skipped}

    def has_gone(c: Correction) -> bool:
        name = c.action.record.sources[c.change.at[0].source].name
        is_deleted = FILE_GONE in c.rows or SPEAKER_GONE in c.rows
        return c.turn < 0 and (unplaced or (is_deleted and name not in unread))

    actions = overlay.ledger.actions
    kept = {key: [c.change for c in a.corrections if not has_gone(c)] for key, a in actions.items()}

    def without(records: list[Record]) -> list[Record]:
        remaining, files, listed = [], "", ""
        for record in records:
            files = record.files or files
            if record.changes and (changes := kept.get(record.id, record.changes)):
                own_files, listed = "" if files == listed else files, files
                remaining.append(_with_only(record, changes)._replace(files=own_files))
            elif not record.changes and kept.get(record.id, True):
                remaining.append(record)
        return remaining

    if corpus.project.path(EDITS).exists():
        overlay.journal.rewrite(without)
        overlay.catch_up(corpus.changing)
        corpus.follow_overlay()
    return sum(len(action.corrections) - len(kept[key]) for key, action in actions.items())


def forget_all(project: Project) -> int:
    """The same, for a project that has no transcript left."""
    journal = Journal(project)
    is_there = journal.read()
    count = sum(len(record.changes) for record in journal.records)
    if is_there:
        journal.rewrite(lambda _: [])
    return count


def _with_only(record: Record, changes: list[Change]) -> Record:
    if len(changes) == len(record.changes):
        return record
    used = sorted({anchor.source for change in changes for anchor in change.at})
    number_of = {old: new for new, old in enumerate(used)}
    changes = [
        change._replace(
            at=[anchor._replace(source=number_of[anchor.source]) for anchor in change.at]
        )
        for change in changes
    ]
    return record._replace(sources=[record.sources[n] for n in used], changes=changes)
