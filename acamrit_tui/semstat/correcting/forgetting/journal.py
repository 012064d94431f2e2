"""What `forget` takes out of the journal, the lexicon that it added to, and an old quotes.toml."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import partial

from acamrit_pipeline.anchors.places import GONE, REASONS
from acamrit_pipeline.edits import old_quotes, rewriting
from acamrit_pipeline.edits.journal import Journal
from acamrit_pipeline.edits.records import DECISIONS, QUOTE, QUOTES, SETTING, Record
from acamrit_pipeline.edits.rewriting import SetAside
from acamrit_pipeline.project.folder import EDITS, Project
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting import entries
from acamrit_tui.semstat.correcting.forgetting.steps import CORRECTION, DECISION, SAVED_QUOTE, Plan
from acamrit_tui.semstat.tables.wording import plural


def add_steps(plan: Plan, corpus: Corpus, *, unplaced: bool) -> None:
    overlay = corpus.overlay
    aside = list(rewriting.set_aside(overlay))
    doomed = [work for work in aside if unplaced or work.reason in GONE]
    old = {quote: place for quote, place in corpus.old_quotes.items() if isinstance(place, int)}
    if old_doomed := {quote: why for quote, why in old.items() if unplaced or why in GONE}:
        plan.add(partial(old_quotes.remove, corpus.project, old_doomed))

    items = [(w.kind, w.anchor.voice.source.name, w.anchor.voice.label, w.reason) for w in doomed]
    items += [(QUOTE, quote.file, quote.speaker, why) for quote, why in old_doomed.items()]
    plan.work.update(_name_of(kind) for kind, *_ in items if kind != SETTING)
    whose = Counter(item[1:] for item in items if item[0] != SETTING)
    plan.losses += [
        f"{EDITS}: {plural(count, 'piece')} of work on {label} in {file}: {REASONS[why]}"
        for (file, label, why), count in whose.items()
    ]
    if overlay.journal.problems:
        plan.losses.append(f"{EDITS}: {plural(len(overlay.journal.problems), 'damaged line')}")

    lines = _unsaid_lines(corpus, doomed)
    if lines:
        step = partial(entries.change_entries, corpus.project, lines, add=False)
        plan.add(step, *(f"{entries.FILE}: {' '.join(line.split())}" for line in lines))

    def amend(record: Record) -> Record:
        lexicon = [line for line in record.lexicon if line not in lines]
        return record._replace(lexicon=lexicon, categories=() if doomed else record.categories)

    if corpus.project.path(EDITS).exists():
        plan.add(partial(rewriting.rewrite, overlay, doomed, amend, keep_damaged=False))
    if kept := sum(work.kind != SETTING for work in aside) + len(old) - plan.work.total():
        plan.notes.append(
            f"Kept {plural(kept, 'piece')} of work that cannot be placed, by people who may still "
            "be here. acamrit-tui history --unplaced lists them, and forget --unplaced drops them."
        )


def _name_of(kind: str) -> str:
    return SAVED_QUOTE if kind == QUOTE else DECISION if kind in DECISIONS else CORRECTION


def _unsaid_lines(corpus: Corpus, doomed: Iterable[SetAside]) -> list[str]:
    """The lexicon entries that came with this work, and are for words that nobody says now."""
    lines = [line for action in {work.action for work in doomed} for line in action.record.lexicon]
    if not lines:
        return []
    tokens = corpus.text.tokens
    said = {word.lower() for word in (*tokens.word.table, *tokens.lemma.compact().table)}
    return sorted(line for line in lines if not said >= set(line.split("\t")[0].lower().split()))


def add_steps_for_nobody(plan: Plan, project: Project) -> None:
    journal = Journal(project)
    if journal.read():
        records = journal.records
        plan.work[CORRECTION] = sum(len(record.changes) for record in records)
        kinds = (r.rulings[ruling].kind for r in records for ruling, _ in r.decisions)
        plan.work.update(_name_of(kind) for kind in kinds if kind != SETTING)
        if lines := [line for record in records for line in record.lexicon]:
            plan.add(partial(entries.change_entries, project, lines, add=False), entries.FILE)
        step = partial(journal.rewrite, lambda _: [], keep_damaged=False)
        plan.add(step, *([f"{EDITS}: everything"] if records else []))
    if project.path(QUOTES).exists():
        plan.work[SAVED_QUOTE] += len(old_quotes.read(project))
        plan.add(project.path(QUOTES).unlink, f"{QUOTES}: everything")
