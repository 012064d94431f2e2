"""An open project: its tagged text with corrections applied, and its people."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, Protocol, TypeVar, runtime_checkable

from acamrit_pipeline.edits import old_quotes, rewriting
from acamrit_pipeline.edits.decided import Decision
from acamrit_pipeline.edits.ledger import Action
from acamrit_pipeline.edits.old_quotes import OldQuote
from acamrit_pipeline.edits.overlay import Overlay
from acamrit_pipeline.edits.records import HIDE, QUOTE, QUOTES, SETTING, Record
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.project.settings import Settings
from acamrit_pipeline.store import Manifest, open_store
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.people.table import People
from acamrit_tui.semstat.corpus.remembered import Remembered

T = TypeVar("T")


class NothingTaggedError(AcamritError):
    """The store holds no talk, as yet or at all."""


@runtime_checkable
class Follower(Protocol):
    """A cached result that follows a correction, where any other is thrown away."""

    def after_change(self, start: int, stop: int) -> None: ...


class Corpus:
    """A project as its store stood when opened. To see a later run or new settings, open it again.

    It is not safe to use from two threads at once.
    """

    def __init__(self, project: Project, manifest: Manifest, text: Text) -> None:
        self.project, self.manifest = project, manifest
        self.settings = Settings.of(project)
        self.overlay = Overlay(project, manifest, text)
        self.text = self.overlay.text
        self.revision = (
            0  # goes up with every correction, and every decision that may alter a count
        )
        self._lasting: dict[Hashable, Any] = {}
        self._cached: dict[Hashable, Any] = {}
        self._decided: dict[Hashable, Collection[str]] = {}  # the kinds that a result rests on

    @classmethod
    def open(cls, project: Project, *, upkeep: bool = True) -> Corpus:
        """Open the store as it is; `sausage.update` brings it up to date.

        Without `upkeep`, nothing outside the store is written.
        """
        manifest, text = open_store(project.store)
        if text is None:
            raise NothingTaggedError(f"{project.root}: no file with talk in it has been tagged")
        corpus = cls(project, manifest, text)
        if upkeep:
            corpus._keep_up()
        return corpus

    def _keep_up(self) -> None:
        """Anchor all that is known only by its words, or as version 1 knew it, before files change.

        It is used where it stands if the journal cannot be written.
        """
        overlay = self.overlay
        with suppress(AcamritError, OSError):
            if overlay.journal.is_version_1 and not overlay.journal.why_read_only():
                rewriting.rewrite(overlay)
                self.catch_up()
        with suppress(AcamritError, OSError):
            if self.project.path(QUOTES).exists() and not overlay.journal.why_read_only():
                old_quotes.migrate(overlay)
        with suppress(AcamritError):
            if new := list(self.remembered.to_remember()):
                self.decide(new, Record.action(SETTINGS, "found what the settings name"))
        if overlay.read():
            self.catch_up()

    @property
    def remembered(self) -> Remembered:
        def build() -> Remembered:
            return Remembered(self.overlay, self.settings)

        return self.cached("remembered", build, lasting=True, decisions=[SETTING])

    @property
    def old_quotes(self) -> dict[OldQuote, Decision | int]:
        """The quotes that are still in quotes.toml, each with its place or one of REASONS."""
        return self.cached(
            "old quotes", lambda: old_quotes.place(self.overlay), lasting=True, decisions=[QUOTE]
        )

    @cached_property
    def people(self) -> People:
        return People(self.project, self.settings, self.text, self.manifest)

    def cached(
        self,
        key: Hashable,
        build: Callable[[], T],
        *,
        lasting: bool = False,
        decisions: Collection[str] = (),
    ) -> T:
        """A result, built once. Unless `lasting` or a `Follower`, a correction discards it.

        So does a change in the `decisions` of the kinds given, and of no others.
        """
        results = self._lasting if lasting else self._cached
        if key not in results:
            results[key] = build()
            if decisions:
                self._decided[key] = decisions
        result: T = results[key]
        return result

    def decide(self, decisions: Sequence[Decision], record: Record) -> None:
        """Save decisions as one action. `Editor.decide` also tells of others' work and clashes."""
        self.overlay.append(self.overlay.with_decisions(record, decisions))
        self.catch_up()

    def catch_up(self) -> list[tuple[Record, Action]]:
        """Show the journal's new records. Returns each, with the action that it is about."""
        news = self.overlay.catch_up(self._changing)
        kinds = {ruling.kind for _, action in news for ruling in action.record.rulings}
        if self.text is not self.overlay.text or HIDE in kinds:  # rows, or all counts, have changed
            self.text = self.overlay.text
            self._lasting, self._cached, self._decided = {}, {}, {}
            vars(self).pop("people", None)
            self.revision += 1
        for key in [key for key, own in self._decided.items() if not kinds.isdisjoint(own)]:
            for results in (self._lasting, self._cached, self._decided):
                results.pop(key, None)
        self.revision += bool(kinds - {QUOTE, SETTING})
        return news

    @contextmanager
    def _changing(self, start: int, stop: int) -> Iterator[None]:
        """Wrap any change in place to the tags of whole turns, from token `start` to `stop`."""
        self._cached = {key: r for key, r in self._cached.items() if isinstance(r, Follower)}
        followers = list(self._cached.values())
        yield
        self.revision += 1
        for follower in followers:
            follower.after_change(start, stop)
