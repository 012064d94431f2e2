"""An open project: its tagged text with corrections applied, and its people."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Protocol, TypeVar, runtime_checkable

from acamrit_pipeline.edits.overlay import Overlay
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import Settings
from acamrit_pipeline.store import Manifest, open_store
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.people import People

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
        self.revision = 0  # goes up with every correction or decision
        self._lasting: dict[Hashable, Any] = {}
        self._cached: dict[Hashable, Any] = {}
        self._decided: dict[Hashable, Collection[str]] = {}  # the kinds that a result rests on

    @classmethod
    def open(cls, project: Project) -> Corpus:
        """Open the store as it is; `sausage.update` brings it up to date."""
        manifest, text = open_store(project.store)
        if text is None:
            raise NothingTaggedError(f"{project.root}: no file with talk in it has been tagged")
        return cls(project, manifest, text)

    @cached_property
    def people(self) -> People:
        return People(self.project, self.settings, self.text)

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

    def follow_decisions(self, kinds: Collection[str]) -> None:
        """Discard the results that rest on decisions of these kinds."""
        for key, own in list(self._decided.items()):
            if any(kind in kinds for kind in own):
                for results in (self._lasting, self._cached, self._decided):
                    results.pop(key, None)
        self.revision += bool(kinds)

    @contextmanager
    def changing(self, start: int, stop: int) -> Iterator[None]:
        """Wrap any change in place to the tags of whole turns, from token `start` to `stop`."""
        self._cached = {key: r for key, r in self._cached.items() if isinstance(r, Follower)}
        followers = list(self._cached.values())
        yield
        self.revision += 1
        for follower in followers:
            follower.after_change(start, stop)

    def follow_overlay(self) -> None:
        """If tokens or sentences have been split or joined, rows have moved: start afresh."""
        if self.text is not self.overlay.text:
            self.text = self.overlay.text
            self._lasting, self._cached = {}, {}
            vars(self).pop("people", None)
            self.revision += 1
