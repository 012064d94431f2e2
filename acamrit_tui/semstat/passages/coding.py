"""Records what analysts decide of passages: their categories, and which to quote.

Each function is one action, which undo takes back, and returns a message that says what was done.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints, distinct, less
from acamrit_tui.semstat.categories import editing, paths
from acamrit_tui.semstat.categories.coding import Coding, coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, NO, QUOTE, YES, Decision, Decisions, in_force
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import MOST_CHANGES, Editor
from acamrit_tui.semstat.tables.wording import plural

UNDECIDED = ""  # as a verdict, it takes back a yes or a no
UNREAD = "accepted unread"  # starts the note on a yes that no analyst has checked
MAX_CATEGORIES = 2000
MAX_NOTE = 5000  # characters


class Verdict(NamedTuple):
    """A yes or no on one passage for one category."""

    passage: int  # its number
    category: str  # as typed
    value: str = YES
    note: str = ""


def code(
    editor: Editor,
    category: str,
    yes: Iterable[int] = (),
    no: Iterable[int] = (),
    note: str = "",
    undecided: Iterable[int] = (),
) -> str:
    """Put passages in a category or keep them out. It is made if there is none of that name."""
    lists = (YES, yes), (NO, no), (UNDECIDED, undecided)
    verdicts = [Verdict(int(n), category, value, note) for value, own in lists for n in own]
    if len({verdict.passage for verdict in verdicts}) < len({own[:3] for own in verdicts}):
        raise UsageError("a passage cannot be given two answers for one category")
    if verdicts:
        return record(editor, verdicts)
    coding = coding_of(editor.corpus)
    name = path_for(coding, category)
    if name not in coding.map.names:
        new: editing.Additions = {name: {}}
        save(editor, [], f"added {name}", lambda source: editing.with_rules(source, new))
    return f"{name} is a category"


def record(editor: Editor, verdicts: Sequence[Verdict]) -> str:
    """Save verdicts for any categories. Of two on one passage and category, the later stands."""
    if len(verdicts) > MOST_CHANGES:
        raise UsageError(f"that is over the limit of {MOST_CHANGES:,} decisions at once")
    for note in {verdict.note for verdict in verdicts}:
        check_note(note)
    coding = coding_of(editor.corpus)
    spellings = {name.casefold(): name for name in coding.names}
    typed = dict.fromkeys(verdict.category for verdict in verdicts)
    names = {own: paths.spelled_as(path_for(coding, own), spellings) for own in typed}
    if len(spellings) > max(MAX_CATEGORIES, len(coding.names)):
        raise UsageError(f"that is over the limit of {MAX_CATEGORIES:,} categories")
    verdicts = [Verdict(own.passage, names[own.category], *own[2:]) for own in verdicts]
    starts, stops = coding.passages.starts, coding.passages.stops
    decisions = _outdated(coding, verdicts) + [
        Decision(CODE, int(starts[passage]), int(stops[passage]), name, value, note)
        for passage, name, value, note in verdicts
        if value
    ]
    if not decisions:
        return "Nothing was decided there"
    new: editing.Additions = {own: {} for own in names.values() if own not in coding.map.names}
    change = (lambda source: editing.with_rules(source, new)) if new else None
    made = f" ({plural(len(new), 'new category', 'new categories')})" if new else ""
    return save(editor, decisions, _described(verdicts) + made, change)


def check_note(note: str) -> None:
    if len(note) > MAX_NOTE:
        raise UsageError(f"a note is over the limit of {MAX_NOTE:,} characters")


def verdicts_on(corpus: Corpus, number: int) -> list[Verdict]:
    """What stands decided of one passage, for each category."""
    coding, found = coding_of(corpus), []
    for name in coding.names:
        numbers, is_yes, rows = coding.verdicts(name)
        place = int(numbers.searchsorted(number))
        if place < len(numbers) and numbers[place] == number:
            note = coding.decisions.notes.at(rows[place])
            found.append(Verdict(number, name, YES if is_yes[place] else NO, note))
    return found


def guessed_passages(corpus: Corpus, name: str) -> Ints:
    """The passages that are in a category by no rule, and by no yes from someone who read them."""
    coding = coding_of(corpus)
    is_unread = coding.decisions.notes.test(lambda note: note.startswith(UNREAD))
    if not is_unread.any():
        return np.zeros(0, np.int64)
    verdicts = map(coding.verdicts, coding.family(name))
    read = distinct(*(own.passages[own.is_yes & ~is_unread[own.rows]] for own in verdicts))
    return less(less(coding.yes(name), read), coding.ruled(name))


def quote(editor: Editor, number: int, wanted: bool = True, note: str = "") -> str:
    """Mark a passage as a quote, or take away every mark in it."""
    passages, marks = passages_of(editor.corpus), in_force(editor.corpus, QUOTE)
    start, stop = int(passages.starts[number]), int(passages.stops[number])
    if wanted:
        check_note(note)
        return editor.decide([Decision(QUOTE, start, stop, note=note)], "quoted a passage")
    if decisions := withdrawals(QUOTE, marks[(marks.starts < stop) & (marks.stops > start)]):
        return editor.decide(decisions, "took a quote away")
    return "Nothing is quoted there"


def path_for(coding: Coding, typed: str) -> str:
    """The category with this path in any case, or else the path of a new one."""
    return coding.at_path(typed) or new_path(typed)


def new_path(typed: str) -> str:
    try:
        return paths.checked(typed)
    except ValueError as error:
        raise UsageError(str(error)) from error


def save(
    editor: Editor, decisions: Sequence[Decision], what: str, change: Callable[[str], str] | None
) -> str:
    """Save decisions and any change to the text of categories.toml, as one action."""
    if change is None:
        return editor.decide(decisions, what)
    with editing.locked_map(editor.corpus.project) as before:
        after = change(before)
        message = editor.decide(decisions, what, categories=(before, after))
        editing.write_map(editor.corpus.project, after)
    return message


def withdrawals(kind: str, standing: Decisions) -> list[Decision]:
    """What takes back some decisions."""
    columns = standing.starts.tolist(), standing.stops.tolist(), standing.subjects.tolist()
    return [Decision(kind, start, stop, subject, "") for start, stop, subject in zip(*columns)]


def _outdated(coding: Coding, verdicts: list[Verdict]) -> list[Decision]:
    """What takes back the decisions that are to be undone, and each yes inside a new no.

    A decision that stands for other passages too is made again for those.
    """
    if not len(coding.decisions):
        return []
    inner = {name: coding.family(name)[1:] for name in {own.category for own in verdicts}}
    cleared = {(own.category, own.passage) for own in verdicts if not own.value}
    denied = {
        (name, own.passage) for own in verdicts if own.value == NO for name in inner[own.category]
    }
    if not cleared and not denied:
        return []
    standing, passages = coding.decisions, coding.passages
    rows, numbers = passages.overlapping(standing.starts, standing.stops)
    pairs = zip(coding.subjects[rows].tolist(), numbers.tolist())
    goes = [
        pair in cleared or (is_yes and pair in denied)
        for pair, is_yes in zip(pairs, standing.is_yes()[rows].tolist())
    ]
    gone = np.unique(rows[np.array(goes, np.bool_)])
    stays = np.isin(rows, gone) & ~np.array(goes, np.bool_)
    again = [
        restated(CODE, standing, row, passages.starts[number], passages.stops[number])
        for row, number in zip(rows[stays].tolist(), numbers[stays].tolist())
        if row in coding.verdicts(coding.subjects.at(row)).rows
    ]
    return withdrawals(CODE, standing[gone]) + again


def restated(kind: str, standing: Decisions, row: int, start: int, stop: int) -> Decision:
    """One of the standing decisions, made for another stretch."""
    cells = (column.at(row) for column in (standing.subjects, standing.values, standing.notes))
    return Decision(kind, int(start), int(stop), *cells)


def _described(verdicts: list[Verdict]) -> str:
    names = {verdict.category for verdict in verdicts}
    subject = next(iter(names)) if len(names) == 1 else plural(len(names), "category", "categories")
    values = [verdict.value for verdict in verdicts]
    counts = {value or "undecided": values.count(value) for value in (YES, NO, UNDECIDED)}
    return f"coded {subject}: " + ", ".join(f"{n:,} {value}" for value, n in counts.items() if n)
