"""What is worth working out before it is asked for, so that a large project answers at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from acamrit_pipeline.store import paging
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec

_FIRST_COLUMNS = ("word", "form", "gap", "boundary", "idiom_name", "lemma", "pos")
_FIELDS = ("word", "lemma", "link", "pos")


def steps(corpus: Corpus, scope: Scope) -> Iterator[Callable[[], object]]:
    """Short steps, the likeliest to be wanted first. There are none where memory would suffer."""
    tokens = corpus.text.tokens
    if len(tokens) < paging.LEAST_ROWS:
        yield from (partial(tokens.column, name) for name in _FIRST_COLUMNS)
        yield from (partial(Profile, corpus, scope, ProfileSpec((by,))) for by in _FIELDS)
        yield from (partial(tokens.column, name) for name in Tokens.column_names())
