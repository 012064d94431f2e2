"""What `forget` takes out of acamrit.toml: the entries that quote or name someone who has gone."""

from __future__ import annotations

from functools import partial

from acamrit_pipeline.anchors.places import GONE
from acamrit_pipeline.edits.decided import FIRST
from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.project.settings import VERSION, Settings, editing_toml
from acamrit_tui.semstat.corpus import doubts, remembered
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.table import value_key
from acamrit_tui.semstat.corpus.remembered import HIDE, LABEL_TABLES, WORD_LISTS, Entry
from acamrit_tui.semstat.correcting.forgetting.steps import Plan

_ACCEPTED = "accepted"
_RUN = 3  # words


def add_steps(plan: Plan, corpus: Corpus, *, unplaced: bool) -> None:
    """Only an entry that matches nothing can go: if it was someone's who has gone."""
    known, unused = corpus.remembered, corpus.people.unused_settings()
    idle = [passage.entry for passage in known.hidden if not len(passage.hits)]
    idle += [e for e in known.entries if e.setting in LABEL_TABLES and e.text in unused]
    idle += [e for e in known.entries if e.setting in WORD_LISTS and not len(known.find(e))]
    doomed = []
    for entry in idle:
        rows = set(known.remembered(entry).table[:, FIRST].tolist())
        has_gone = rows <= set(GONE) if rows else _seems_gone(corpus, entry)
        if has_gone or (unplaced and (entry.setting == HIDE or max(rows, default=0) < 0)):
            doomed.append(entry)
        elif rows or entry.setting not in WORD_LISTS:
            plan.notes.append(f"Kept in {SETTINGS}, though it matches nothing: {_shown(entry)}")
    _add_removal(plan, corpus.project, doomed + _idle_answers(corpus))
    if rows_left := corpus.people.unmatched()[1]:
        plan.notes.append(
            f"{corpus.people.sheet.name} is yours to change. It has rows for people who are not in "
            f"the project: {', '.join(rows_left)}"
        )


def _idle_answers(corpus: Corpus) -> list[Entry]:
    """The accepted guesses about files and labels that are no longer there to be guessed at."""
    subjects = {value_key(f"{case.kind}: {case.subject}") for case in doubts.cases(corpus)}
    files = {"", *corpus.manifest.entries}
    split = ((text, *remembered.split_name(corpus.text, text)) for text in corpus.settings.accepted)
    return [
        Entry(_ACCEPTED, text)
        for text, file, subject in split
        if file not in files or value_key(subject) not in subjects
    ]


def _seems_gone(corpus: Corpus, entry: Entry) -> bool:
    """For an entry that was never seen to match: its file or row has gone, and its words too."""
    name, rest = remembered.split_name(corpus.text, entry.text)
    if entry.setting in WORD_LISTS or not name or name in corpus.manifest.skipped:
        return False
    if (file := corpus.manifest.entries.get(name)) and file.format != "survey":
        return False
    if entry.setting in LABEL_TABLES:
        return rest.casefold() not in map(str.casefold, corpus.text.speakers.label.tolist())
    parts = [part.split() for part in rest.split(remembered.THROUGH)]
    runs = [" ".join(p[n : n + _RUN]) for p in parts for n in range(max(len(p) - _RUN, 0) + 1)]
    still_said = [run for run in runs if len(remembered.occurrences(corpus.text, run)[0])]
    return 2 * len(still_said) < len(runs)


def add_steps_for_nobody(plan: Plan, project: Project) -> None:
    settings = Settings.of(project)
    accepted = [Entry(_ACCEPTED, text) for text in settings.accepted]
    _add_removal(plan, project, remembered.entries_of(settings) + accepted)


def _add_removal(plan: Plan, project: Project, doomed: list[Entry]) -> None:
    if doomed:
        plan.add(partial(_remove, project, doomed), *(f"{SETTINGS}: {_shown(e)}" for e in doomed))


def _shown(entry: Entry) -> str:
    return f"{entry.setting} “{entry.text}”"


def _remove(project: Project, doomed: list[Entry]) -> None:
    with editing_toml(project, SETTINGS, VERSION) as document:
        for setting, text in doomed:
            value = document.get(setting)
            if isinstance(value, list):
                while text in value:
                    del value[value.index(text)]
            elif isinstance(value, dict):
                value.pop(text, None)
            elif value == text:
                del document[setting]
