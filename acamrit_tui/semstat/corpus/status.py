"""What was made of a project's files and people: read, guessed, left out or refused."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from acamrit_pipeline import sausage
from acamrit_pipeline.errors import located
from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.sausage.plan import LISTED_IN_SKIP
from acamrit_pipeline.store import Entry, Manifest
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.doubts import cases, doubts
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

_SHOWN_NAMES, _SHOWN_DOUBTS = 10, 8


@dataclass(frozen=True)
class Remark:
    """One thing that the user should know about a file."""

    file: str
    kind: str  # refused, skipped, warning, copy, guessed or left out
    message: str
    line: int = 0

    def __str__(self) -> str:
        return located(self.file, f"{self.kind}: {self.message}", self.line)


def remarks(manifest: Manifest, corpus: Corpus | None = None) -> Iterator[Remark]:
    """What is known of each file. With the corpus, that includes what was guessed of its people."""
    guesses = defaultdict(list)
    for case in cases(corpus) if corpus else ():
        if case.kind != "no row":
            kind = "warning" if case.kind in ("no interviewer", "copy") else "guessed"
            guesses[case.file].append(Remark(case.file, kind, case.message, case.line))
    for entry in manifest.entries.values():
        if entry.refusal:
            yield Remark(entry.name, "refused", entry.refusal, entry.refusal_line)
        elif entry.copy_of:
            yield Remark(entry.name, "copy", _copy_message(entry, manifest))
            continue
        elif entry.set_aside:
            undo = f"to count it, list it under `count` in {SETTINGS}"
            yield Remark(entry.name, "skipped", f"{entry.set_aside}; {undo}")
            continue
        for kind, message, line in entry.notes:
            yield Remark(entry.name, kind if entry.words else "skipped", message, line)
        yield from guesses.get(entry.name, ())
    for name, why in manifest.skipped.items():
        yield Remark(name, "left out" if why == LISTED_IN_SKIP else "skipped", why)


def _copy_message(entry: Entry, manifest: Manifest) -> str:
    kept = manifest.entries.get(entry.copy_of, entry)
    what = "a duplicate" if entry.format == kept.format else "the same recording in another format"
    return f"{what}: {entry.copy_of} is used, and counted once"


def problems(manifest: Manifest) -> list[str]:
    """What the user should be told without asking."""
    urgent = (r for r in remarks(manifest) if r.kind in ("refused", "skipped", "warning"))
    return [*map(str, urgent), *manifest.lexicon_problems]


def summary_of_doubts(corpus: Corpus) -> list[str]:
    """The lines that head the summary of a run. A clean project has none."""
    found = doubts(corpus)
    if not found:
        return []
    lines = [f"Check {plural(len(found), 'guess', 'guesses')} before you trust the figures:"]
    for doubt in found[:_SHOWN_DOUBTS]:
        lines.append(f"- {doubt}.")
    if rest := found[_SHOWN_DOUBTS:]:
        lines.append(f"- And {len(rest):,} more.")
    return [*lines, f"The app settles each with a key; or see `status`, and {SETTINGS}.", ""]


def sheet_problems(corpus: Corpus, limit: int = _SHOWN_NAMES) -> list[str]:
    """The unmatched people both ways, and settings that match nobody: at most `limit` of each.

    A limit of 0 is all.
    """
    people, rows = corpus.people.unmatched()
    sheet, unused = corpus.people.sheet.name, corpus.people.unused_settings()
    limit = limit or len(people) + len(rows) + len(unused)
    guessed = [f"{sheet}: gives the respondents' attributes, unless it is listed under `skip`"]
    return (guessed if corpus.people.is_sheet_guessed else []) + [
        f"{what}: {', '.join(names[:limit])}"
        + (f" and {len(names) - limit} more" if names[limit:] else "")
        for what, names in (
            (f"{sheet}: no row for", people),
            (f"{sheet}: no speaker for", rows),
            (f"{SETTINGS}: no speaker has the label", unused),
        )
        if names
    ]


def file_listing(manifest: Manifest, corpus: Corpus | None = None) -> Listing:
    """A row a file, those that need attention first."""
    rows: dict[str, Row] = {
        name: {"document": name, "outcome": outcome, "format": "", "words": 0, "notes": []}
        for outcome, names in (("read", manifest.entries), ("skipped", manifest.skipped))
        for name in names
    }
    for entry in manifest.entries.values():
        rows[entry.name].update(format=entry.format, words=entry.words if entry.segment else 0)
    order = ["refused", "skipped", "warning", "copy", "read"]
    for remark in remarks(manifest, corpus):
        row = rows[remark.file]
        place = f"line {remark.line}: " if remark.line else ""
        row["notes"].append(f"{place}{remark.kind}: {remark.message}")
        if remark.kind in order:
            row["outcome"] = min(row["outcome"], remark.kind, key=order.index)
    columns = [
        Column("document", "File", "document"),
        Column("outcome", "Outcome"),
        Column("format", "Format"),
        Column("words", "Words", "number"),
        Column("notes", "Notes", "quote"),
    ]
    ordered = sorted(rows.values(), key=lambda row: (order.index(row["outcome"]), not row["notes"]))
    return Listing.of("Files", columns, ordered, manifest.lexicon_problems)


def run_listing(project: Project) -> Listing:
    """The run log, latest first."""
    counts = ("tagged", "refused", "removed", "words")
    columns = [
        Column("started", "Started"),
        Column("result", "Result"),
        *(Column(key, key.capitalize(), "number") for key in counts),
        Column("seconds", "Seconds", "number", decimals=1),
        Column("stages", "Stages (processor seconds)"),
    ]
    rows = [{c.key: run.get(c.key) for c in columns} for run in sausage.read_runs(project.store)]
    for row in rows:
        row["stages"] = {stage: round(used, 2) for stage, used in (row["stages"] or {}).items()}
    return Listing.of("Runs", columns, rows[::-1])


def people_listing(corpus: Corpus, scope: Scope) -> Listing:
    """Everyone in a subcorpus, with their interviewers."""
    people = corpus.people
    chosen = Scope(scope.where, questions=True).speakers(corpus).tolist()
    shown = [person for person in people.all if any(chosen[n] for n in person.speakers)]

    def page(start: int, stop: int) -> list[Row]:
        return [
            {
                "id": person.id,
                "role": person.role,
                "words": person.words,
                "attributes": people.attributes_of(person),
                "documents": [*dict.fromkeys(people.voices[n].document for n in person.speakers)],
                "labels": [*dict.fromkeys(map(corpus.text.speakers.label.at, person.speakers))],
                "reason": person.reason,
            }
            for person in shown[start:stop]
        ]

    columns = [
        Column("id", "Person", "person"),
        Column("role", "Role"),
        Column("words", "Words", "number"),
        Column("attributes", "Attributes", "quote"),
        Column("documents", "Files", "document", brief=False),
        Column("labels", "Labels", "quote", brief=False),
        Column("reason", "Why this role", "quote", brief=False),
    ]
    return Listing("People", columns, len(shown), page, sheet_problems(corpus))


def overview(corpus: Corpus) -> str:
    """The project's size in a sentence."""
    respondents = [person for person in corpus.people.all if person.role == "respondent"]
    answered = sum(person.words for person in respondents)
    is_survey = all(entry.format == "survey" for entry in corpus.manifest.entries.values())
    asked = 0 if is_survey else sum(person.words for person in corpus.people.all) - answered
    return (
        f"{plural(len(corpus.text.documents), 'file')}, {plural(len(respondents), 'respondent')}, "
        f"{plural(answered, 'word')}" + (f" (and {asked:,} by interviewers)" if asked else "")
    )


def size_of(corpus: Corpus, scope: Scope) -> str:
    """How many people and words a scope counts."""
    people, words = scope.people(corpus), scope.words(corpus)
    return f"{plural(people, 'person', 'people')}, {plural(words, 'word')}"
