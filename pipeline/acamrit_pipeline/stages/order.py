"""The stages that follow the tokeniser: their order, and the columns that each needs and assigns.

Tagging and correcting both go by `STAGES`. A stage's code is imported only when it runs, so that
this module can be read without loading a tagger.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from acamrit_pipeline.text.tables import Tokens

if TYPE_CHECKING:
    from acamrit_pipeline.stages.semtag import Lexicon

GetLexicon = Callable[[], "Lexicon"]  # the project's lexicon, which is loaded only if asked for


class Stage(NamedTuple):
    """A step of tagging: it reads some columns of `Tokens`, and assigns others in full.

    After a correction it runs again on each turn in which a column that it needs has changed. It
    is then given that turn as if it were a document, unless one of the last two fields is set.
    """

    name: str
    run: Callable[[Tokens, GetLexicon], None]
    needs: tuple[str, ...]
    assigns: tuple[str, ...]  # its answer first, then what goes with that
    # How many earlier turns it looks at. It is given them too, and a change in them counts.
    turns_before: int = 0
    # Whether it draws on the whole document, which is too much to go through for a correction. It
    # is run on the turn with and without the correction, and its stored answer stands wherever
    # those two agree.
    sees_document: bool = False


def _claws(tokens: Tokens, _: GetLexicon) -> None:
    from acamrit_pipeline.stages import claws

    claws.tag(tokens)


def _npext(tokens: Tokens, _: GetLexicon) -> None:
    from acamrit_pipeline.stages import npext

    npext.mark(tokens)


def _names(tokens: Tokens, _: GetLexicon) -> None:
    from acamrit_pipeline.stages import names

    names.mark(tokens)


def _semtag(tokens: Tokens, lexicon: GetLexicon) -> None:
    from acamrit_pipeline.stages import semtag

    semtag.tag(tokens, lexicon())


def _matrix(tokens: Tokens, _: GetLexicon) -> None:
    from acamrit_pipeline.stages import matrix

    matrix.link(tokens)


def _genesis(tokens: Tokens, _: GetLexicon) -> None:
    from acamrit_pipeline.stages import genesis

    genesis.resolve(tokens)


def _opinions(tokens: Tokens, _: GetLexicon) -> None:
    from acamrit_pipeline.stages import opinions

    opinions.find(tokens)


_WORDS = ("form", "word", "boundary")
_GRAMMAR = ("pos", "lemma", "disfluent", "phrase")

STAGES = (
    Stage(
        "CLAWS",
        _claws,
        needs=_WORDS,
        assigns=("pos", "c5", "lemma", "pos_other", "pos_confidence", "pos_method", "disfluent"),
    ),
    Stage("NPEXT", _npext, needs=("word", "boundary", "pos"), assigns=("phrase",)),
    Stage("NAMES", _names, needs=(*_WORDS, "pos"), assigns=("name",)),
    Stage(
        "SEMTAG",
        _semtag,
        needs=(*_WORDS, *_GRAMMAR, "name"),
        assigns=("sem", "sem_others", "sem_confidence", "sem_method", "idiom", "idiom_name"),
        sees_document=True,
    ),
    Stage(
        "MATRIX",
        _matrix,
        needs=(*_WORDS, *_GRAMMAR, "pos_other", "pos_confidence", "sem", "idiom"),
        assigns=("link", "head", "negated"),
    ),
    Stage(
        "GENESIS",
        _genesis,
        needs=(*_WORDS, *_GRAMMAR, "sem", "idiom"),
        assigns=("antecedent", "antecedent_confidence"),
        sees_document=True,
    ),
    Stage(
        "OPINIONS",
        _opinions,
        needs=(*_WORDS, *_GRAMMAR, "sem", "idiom", "negated"),
        assigns=("opinion", "opinion_link", "tone"),
    ),
)


def owner(column: str) -> Stage:
    """The stage that assigns a column.

    >>> owner("idiom").name
    'SEMTAG'
    """
    return next(stage for stage in STAGES if column in stage.assigns)


def reach() -> int:
    """How many turns later a change can still be felt, as one stage builds on another."""
    return sum(stage.turns_before for stage in STAGES)
