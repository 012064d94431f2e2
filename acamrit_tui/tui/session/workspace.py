"""The open project and the subcorpus in force, as the jobs thread keeps them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from acamrit_pipeline.disk.packfile import PackError
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.store import Manifest
from acamrit_tui.semstat.corpus import hidden, status
from acamrit_tui.semstat.corpus.corpus import Corpus, NothingTaggedError
from acamrit_tui.semstat.corpus.doubts import Doubt, doubts
from acamrit_tui.semstat.corpus.scope import Scope, uncompared
from acamrit_tui.tui.session.monitor import categories_stamp, settings_stamp, store_stamp

_SAMPLED_DOUBTS = 200


@dataclass(frozen=True)
class State:
    """The project as it was opened, and the scope that it is counted in."""

    scope: Scope
    corpus: Corpus | None = None
    size: str = ""  # how many people and words are counted
    problems: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


class Workspace:
    """The jobs thread's own record of the state, from which it makes the next.

    Changes are made in turn, each on the last, so that a late one never undoes an earlier.
    """

    def __init__(self, scope: Scope) -> None:
        self._state = State(scope)
        self._opened: object = None
        self._categories: object = None

    def open(self, project: Project) -> State:
        """Take in a new store or new settings. If neither is new, the state is the same object."""
        stamps = store_stamp(project), settings_stamp(project)
        categories = categories_stamp(project)
        if stamps != self._opened:
            self._state, self._opened = self._read(project), stamps
        elif categories != self._categories:  # a corpus follows that file, and keeps all else
            self._state = replace(self._state)
        self._categories = categories
        return self._state

    def _read(self, project: Project) -> State:
        scope = self._state.scope
        try:
            corpus = Corpus.open(project)
        except PackError:
            return replace(
                self._state, problems=["The store is out of date, and is being rebuilt."]
            )
        except NothingTaggedError:
            return replace(self._state, problems=status.problems(Manifest.read(project.store)))
        problems = [*hidden.problems(corpus), *status.problems(corpus.manifest)]
        problems += status.sheet_problems(corpus)
        if self._state.corpus is None and corpus.settings.subcorpus and not scope.where:
            scope = scope.narrowed(corpus.settings.subcorpus)
        try:
            size = status.size_of(corpus, scope)
        except UsageError as error:  # the subcorpus names a value that nobody has now
            scope = replace(scope, where=())
            size, problems = status.size_of(corpus, scope), [str(error), *problems]
        is_whole = corpus.manifest.compared_with is not None  # a run may yet settle some doubts
        found = doubts(corpus, _SAMPLED_DOUBTS) if is_whole else []
        return State(scope, corpus, size, problems, found)

    def count(self, scope: Scope) -> State:
        assert self._state.corpus is not None
        size = status.size_of(self._state.corpus, scope)
        problems = [*uncompared(self._state.corpus).get(scope.where, ()), *self._state.problems]
        self._state = replace(self._state, scope=scope, size=size, problems=problems)
        return self._state
