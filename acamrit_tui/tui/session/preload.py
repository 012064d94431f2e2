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
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.opinions import opinions_of
from acamrit_tui.semstat.passages.tone import tones
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec

Step = Callable[[], object]
_FIRST_COLUMNS = ("word", "form", "gap", "boundary", "idiom_name", "lemma", "pos")
_FIELDS = ("word", "lemma", "link", "pos")
_PASSAGES = "acamrit_tui.semstat.passages"
_LEAST_TO_PREPARE = 2000  # tokens; a smaller project is done as soon as a process could start
_MOST_TO_TAKE_IN = 2_000_000  # tokens; beyond that, a key would wait too long for a step


class Preparation:
    """The process that puts a project's questions, vectors and themes in its store.

    They take seconds, and no key could be answered meanwhile if the jobs thread made them.
    """

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._corpus: Corpus | None = None
        self._lock, self._is_closed = threading.Lock(), False

    def start(self, corpus: Corpus) -> None:
        """In place of any for an earlier corpus."""
        with self._lock:
            if corpus is not self._corpus and not self._is_closed:
                self._end()
                command = [
                    sys.executable,
                    "-P",
                    "-m",
                    f"{_PASSAGES}.preparing",
                    str(corpus.project.root),
                ]
                quiet = subprocess.DEVNULL  # a fault is reported when the user asks for the same
                self._corpus = corpus
                self._child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end()

    def _end(self) -> None:
        if self._child:
            self._child.kill()
            self._child.wait()


def steps(corpus: Corpus, scope: Scope, preparation: Preparation) -> Iterator[Step]:
    """Short steps, the likeliest to be wanted first. There are none where memory would suffer."""
    tokens = corpus.text.tokens
    if len(tokens) >= paging.LEAST_ROWS:
        return
    is_whole = corpus.manifest.compared_with is not None  # no run is still filling the store
    is_prepared = is_whole and len(tokens) >= _LEAST_TO_PREPARE
    is_prepared &= os.access(corpus.project.store, os.W_OK)
    if is_prepared:
        yield partial(preparation.start, corpus)
    yield from (partial(tokens.column, name) for name in _FIRST_COLUMNS)
    yield from (partial(Profile, corpus, scope, ProfileSpec((by,))) for by in _FIELDS)
    yield from (partial(tokens.column, name) for name in Tokens.column_names())
    if is_prepared and len(tokens) <= _MOST_TO_TAKE_IN:
        yield from _for_passages(corpus, preparation)


def _for_passages(corpus: Corpus, preparation: Preparation) -> Iterator[Step]:
    """Steps that take in what the process has left in the store."""
    importing = threading.Thread(target=_import_models, daemon=True)
    yield importing.start
    yield partial(passages_of, corpus)
    while preparation.is_running or importing.is_alive():
        yield lambda: None
    from acamrit_tui.semstat.passages import similarity, themes
    from acamrit_tui.semstat.passages.similarity.meanings import meanings_of

    works = questions_of, tones, themes.themes_of, meanings_of, similarity.prepare, opinions_of
    yield from (partial(work, corpus) for work in works)


def _import_models() -> None:
    for name in ("themes", "suggestions"):
        import_module(f"{_PASSAGES}.{name}")
    for name in ("scipy.special", "tomlkit", "ftfy"):  # for estimates, and for a first category
        import_module(name)
