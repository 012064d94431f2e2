"""Makes corrections: each is on disk first, and then shows in the open corpus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.disk import files
from acamrit_pipeline.edits.ledger import Action
from acamrit_pipeline.edits.records import (
    ACCEPT,
    EDIT,
    NOT_ANALYSTS,
    REDO,
    UNDO,
    Change,
    Record,
    analyst,
)
from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import SENTENCE, TURN
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import Decision
from acamrit_tui.semstat.correcting import entries, history, values

MOST_CHANGES = 250_000
_VERBS = {EDIT: "", ACCEPT: "", UNDO: "undid ", REDO: "redid "}


class Edit(NamedTuple):
    """One correction to make: a field's old and new values, and the tokens concerned."""

    field: str
    old: str
    new: str
    rows: Sequence[int]  # the token, then any that it points to or goes with


class Editor:
    """An analyst's means to correct a corpus. Each method is one action, and says what it did."""

    def __init__(self, corpus: Corpus, who: str = "") -> None:
        self.corpus, self.overlay, self.who = corpus, corpus.overlay, who or analyst()

    def set(
        self, rows: Ints, settings: Mapping[str, str], what: str = "", lexicon: Sequence[str] = ()
    ) -> str:
        """Give tokens checked values, as from `values.setting`, and add any lexicon entries."""
        if len(rows) * len(settings) > MOST_CHANGES:
            raise UsageError(
                f"that is over the limit of {MOST_CHANGES:,} changes at once; "
                "narrow the query, or put the word in the project's lexicon"
            )
        edits = [e for field, new in settings.items() for e in self._edits_of(rows, field, new)]
        what = what or self._quoted(rows)
        return self.record(edits, f"{what}: {values.described(settings)}", lexicon=lexicon)

    def _edits_of(self, rows: Ints, field: str, new: str) -> list[Edit]:
        old = values.current(self.corpus.text.tokens, field, rows)
        return [Edit(field, was, new, (row,)) for row, was in zip(rows.tolist(), old)]

    def accept(self, rows: Ints, field: str) -> str:
        """Say that the one `sem` or `pos` of some tokens is right. Re-tagging then keeps it."""
        (value,) = values.current(self.corpus.text.tokens, field, rows[:1])
        what = f"{self._quoted(rows)}: accepted {values.named(field, value)}"
        return self.record(self._edits_of(rows, field, value), what, ACCEPT)

    def make_idiom(self, rows: Sequence[int], sem: str) -> str:
        tokens, rows = self.corpus.text.tokens, sorted(rows)
        self.check_idiom(rows)
        words = values.tied(tokens, "idiom", rows)
        edits = [
            Edit("idiom", values.tie_at(tokens, "idiom", rows[0]), words, rows),
            Edit("sem", tokens.at(rows[0]).sem, sem, rows[:1]),
        ]
        return self.record(edits, f"“{words}”: an idiom, {values.named('sem', sem)}")

    def check_idiom(self, rows: list[int]) -> None:
        if len(rows) < 2 or not self.overlay.can_join("idiom", rows):
            raise UsageError("An idiom is two or more words, close together in one turn.")

    def point(self, row: int, field: str, target: int, kind: str = "") -> str:
        """Give a token a `link` of some kind, or an `antecedent`."""
        tokens = self.corpus.text.tokens
        if not self.overlay.can_join(field, [row, target]):
            where = "turn" if field == "link" else "file"
            raise UsageError(f"The {field} must be to another word nearby in the same {where}.")
        new = values.tied(tokens, field, [row, target], kind)
        edit = Edit(field, values.tie_at(tokens, field, row), kind or new, (row, target))
        return self.record([edit], f"{self._quoted([row])}: {field} → {new}")

    def split(self, row: int, spaced: str) -> str:
        """Split a token where `spaced`, which is its own spelling, has spaces."""
        form = self.corpus.text.tokens.at(row).form
        values.check_split(form, spaced)
        parts = " ".join(spaced.split())
        return self.record([Edit("split", form, parts, (row,))], f"“{form}”: split as {parts}")

    def join(self, row: int) -> str:
        """Make a token and the next one token."""
        tokens = self.corpus.text.tokens
        if row + 1 == len(tokens) or tokens.at(row + 1).boundary >= TURN:
            raise UsageError("This is the last token of its turn.")
        if (gap := tokens.at(row + 1).gap).strip(" "):
            raise UsageError("Tokens cannot be joined over a transcriber's mark or a line break.")
        form, following = tokens.at(row).form, tokens.at(row + 1).form
        edit = Edit("join", f"{form} | {following}", form + gap + following, (row, row + 1))
        return self.record([edit], f"“{edit.new}”: one token")

    def toggle_sentence(self, row: int) -> str:
        """Start a sentence at a token or, if one starts there, join it to the one before."""
        boundary = self.corpus.text.tokens.at(row).boundary
        if boundary >= TURN:
            raise UsageError("A turn always starts a sentence.")
        old, new = ("start", "") if boundary == SENTENCE else ("", "start")
        what = "starts a sentence" if new else "no longer starts a sentence"
        return self.record([Edit("sentence", old, new, (row,))], f"{self._quoted([row])} {what}")

    def decide(
        self, decisions: Sequence[Decision], what: str, categories: tuple[str, str] | None = None
    ) -> str:
        """Save decisions as one action. `what` says what was done, and quotes nobody's words.

        If the caller then changes categories.toml, `categories` has its text before and after, so
        that undo and redo can change it too.
        """
        if len(decisions) > MOST_CHANGES:
            raise UsageError(f"that is over the limit of {MOST_CHANGES:,} decisions at once")
        record = Record.action(self.who, what)._replace(categories=categories or ())
        return self._save(self.overlay.with_decisions(record, decisions))

    def record(
        self, edits: Sequence[Edit], what: str, kind: str = EDIT, lexicon: Sequence[str] = ()
    ) -> str:
        rows = np.array([row for edit in edits for row in edit.rows], np.int64)
        each = iter(self.overlay.anchor(rows))
        changes = [Change(f, old, new, list(islice(each, len(own)))) for f, old, new, own in edits]
        what += ", and in the project's lexicon" if lexicon else ""
        record = Record.action(self.who, what, kind)
        return self._save(record._replace(lexicon=list(lexicon), changes=changes), lexicon)

    def undo(self) -> str:
        """Take back this analyst's last action."""
        return self._switch(UNDO)

    def redo(self) -> str:
        return self._switch(REDO)

    def _switch(self, kind: str) -> str:
        news = self.poll()
        ledger = self.overlay.ledger
        stack = (ledger.undoable if kind == UNDO else ledger.redoable)[self.who]
        if not stack:
            raise AcamritError(f"{self.who} has nothing to {kind}")
        done = stack[-1].record
        message = self._save(Record(done.id, kind, self.who), done.lexicon)
        if done.categories:
            before, after = reversed(done.categories) if kind == UNDO else done.categories
            message += self._change_categories(before, after)
        return "\n".join([*news, message])

    def _change_categories(self, before: str, after: str) -> str:
        path = self.corpus.project.path(CATEGORIES)
        now = files.read_text(path, CATEGORIES) if path.exists() else ""
        if now not in (before, after):
            return f"\n{CATEGORIES} has been changed since, so it is left as it is."
        if after:
            self.corpus.project.write(CATEGORIES, after.encode())
        else:
            path.unlink(missing_ok=True)
        return ""

    def _save(self, record: Record, lexicon: Sequence[str] = ()) -> str:
        self.overlay.append(record)
        messages = self._catch_up()
        if lexicon:
            entries.change_entries(self.corpus.project, list(lexicon), add=record.kind != UNDO)
        return "\n".join(messages)

    def poll(self) -> list[str]:
        """Take in what others have done, and say what it was. If nothing, this costs one stat."""
        if not self.overlay.read():
            return []
        return self._catch_up() or ["The journal has changed."]

    def _catch_up(self) -> list[str]:
        news = [own for own in self.corpus.catch_up() if own[0].who not in NOT_ANALYSTS]
        messages = [self._told(record, action) for record, action in news[-3:]]
        fresh = [action for record, action in news if record.kind != UNDO]
        return messages + history.clash_messages(self.overlay, fresh)

    def _told(self, record: Record, action: Action) -> str:
        verb, done = _VERBS[record.kind], action.record
        is_sentence = verb and not done.changes  # as in "marked 3 quotes"
        text = f"{verb}“{done.what}”" if is_sentence else verb + done.what
        return f"{record.who}: {text}" if record.who != self.who else text[:1].upper() + text[1:]

    def _quoted(self, rows: Ints | list[int]) -> str:
        times = f" × {len(rows):,}" if len(rows) > 1 else ""
        return f"“{self.corpus.text.tokens.at(rows[0]).form}”{times}"
