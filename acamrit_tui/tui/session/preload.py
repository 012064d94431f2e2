"""What is worth working out before it is asked for, so that a large project answers at once."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from acamrit_pipeline.store import paging
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.parts import parts_for
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import QUESTION, questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.leanings import leanings_of
from acamrit_tui.semstat.passages.opinions import opinions_of
from acamrit_tui.semstat.passages.tone import tones
from acamrit_tui.semstat.profiles import ahead
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile
from acamrit_tui.tui.session import preparing
from acamrit_tui.tui.session.preparing import COUNTS, PASSAGES

Step = Callable[[], object]
_COLUMNS = ("word", "form", "gap", "boundary", "lemma", "pos", "tone", "opinion")
_PROFILES = (
    ProfileSpec(("word",), within=(("sem", "A1"),)),  # any field's words prepare for all
    *(ProfileSpec((by,)) for by in ("word", "link", "lemma")),
)
# Sizes of a project, in tokens.
_LEAST_TO_PREPARE = 2000  # a smaller one is done as soon as a process could start
_MOST_TO_WAIT_FOR = 2_000_000  # its questions are found in about a second
_MOST_TO_TAKE_IN = 15_000_000  # beyond that, a key would wait too long for a step


class Preparation:
    """The processes that put a project's counts, questions, vectors and themes in its store.

    They take seconds, and no key could be answered meanwhile if the jobs thread made them.
    """

    def __init__(self) -> None:
        self._children: dict[str, subprocess.Popen[bytes]] = {}  # by task
        self._corpus: Corpus | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def start(self, corpus: Corpus, task: str) -> None:
        """Once for each task, and in place of any for an earlier corpus."""
        with self._lock:
            if corpus is not self._corpus:
                self._end()
                self._corpus = corpus
            if task not in self._children and not self._is_closed:
                command = [sys.executable, "-P", "-m", preparing.__name__]
                quiet = subprocess.DEVNULL  # a fault is reported when the user asks for the same
                self._children[task] = subprocess.Popen(
                    [*command, corpus.project.root, task], stdin=quiet, stdout=quiet, stderr=quiet
                )

    def is_done(self, corpus: Corpus, task: str) -> bool:
        child = self._children.get(task) if corpus is self._corpus else None
        return child is not None and child.poll() is not None

    def has_questions(self, corpus: Corpus) -> bool:
        """Whether they can be had without a long wait."""
        return len(corpus.text.tokens) <= _MOST_TO_WAIT_FOR or self.is_done(corpus, PASSAGES)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end()

    def _end(self) -> None:
        while self._children:
            _, child = self._children.popitem()
            child.kill()
            child.wait()


def steps(corpus: Corpus, scope: Scope, preparation: Preparation) -> Iterator[Step]:
    """Short steps, the likeliest to be wanted first. There are few where memory would suffer."""
    tokens = corpus.text.tokens
    is_whole = corpus.manifest.compared_with is not None  # no run is still filling the store
    can_prepare = is_whole and os.access(corpus.project.store, os.W_OK)
    if len(tokens) >= ahead.LEAST_WORDS:
        if not can_prepare:
            return
        yield partial(preparation.start, corpus, COUNTS)
        yield from _until(lambda: preparation.is_done(corpus, COUNTS))
    has_room = len(tokens) < paging.LEAST_ROWS
    has_passages = can_prepare and has_room and len(tokens) >= _LEAST_TO_PREPARE
    if has_passages:
        yield partial(preparation.start, corpus, PASSAGES)
    if has_room or scope == Scope():  # the store has no other scope's counts
        yield from (partial(_list_profile, corpus, scope, spec) for spec in _PROFILES)
    if has_room:
        yield from (partial(tokens.column, name) for name in _COLUMNS)
    if has_passages and len(tokens) <= _MOST_TO_TAKE_IN:
        yield from _for_passages(corpus, scope, preparation)


def _until(condition: Callable[[], bool]) -> Iterator[Step]:
    """Steps that do nothing, between which any job is done."""
    while not condition():
        yield lambda: None


def _list_profile(corpus: Corpus, scope: Scope, spec: ProfileSpec) -> None:
    profile(corpus, scope, spec).listing()


def _for_passages(corpus: Corpus, scope: Scope, preparation: Preparation) -> Iterator[Step]:
    """Steps that take in what the process has left in the store."""
    importing = threading.Thread(target=_import_models, daemon=True)
    yield importing.start
    yield from _until(lambda: preparation.is_done(corpus, PASSAGES) and not importing.is_alive())
    from acamrit_tui.semstat.passages import similarity, themes
    from acamrit_tui.semstat.passages.similarity.bags import bags_of
    from acamrit_tui.semstat.passages.similarity.meanings import meanings_of

    by_question = partial(parts_for, conditions=[QUESTION])
    reading = talk_of, questions_of, by_question, passages_of, coding_of, leanings_of, tones
    categories = partial(_list_profile, scope=scope, spec=ProfileSpec(("category",)))
    finding = themes.themes_of, meanings_of, bags_of, similarity.prepare, opinions_of
    yield from (partial(work, corpus) for work in (*reading, categories, *finding))


def _import_models() -> None:
    for name in ("themes", "suggestions"):
        import_module(f"acamrit_tui.semstat.passages.{name}")
    for name in ("scipy.special", "tomlkit", "ftfy"):  # for estimates, and for a first category
        import_module(name)
