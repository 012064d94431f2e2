"""Fuzzes queries with atheris: any text must give sound hits or a `QueryError`.

    pip install atheris
    python -m tools.fuzz.cql CORPUS_FOLDER -max_total_time=120

Options go to libFuzzer.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from tools.fuzz import fuzz

if TYPE_CHECKING:
    from acamrit_pipeline.text.tables import Text

SEEDS = [
    "don't * holida*|b?s caf&eacute;",
    '[sem="E2.*"] []{0,2} [pos="NN.*" & !(lemma="bus" | c5!=AJ0)]',
    "{Happy} sem:A5.1+ pos:JJ* idiom:* very{1,}",
    '<s> ("very"+ | "Not"%C)? [negated & head.word=="seats"] </turn> within s',
    r"""[word='(?-i)[A-Z]\w{2,5}(?:s|ed)?'%d] "(a|b)*\1" [sem="not Good|T2-"];""",
]
_TALK = b"I: And the seats?\nR: I don't like the seats. Not very good. We gave it up.\nR: [laughs]"


@cache
def _text() -> Text:
    from acamrit_pipeline import readers
    from acamrit_pipeline.stages import semtag
    from acamrit_pipeline.stages.annotate import Annotator

    return Annotator(semtag.load_lexicon((), ())).annotate([readers.read(_TALK, "talk.txt")])


def check(query: str) -> bool:
    """Whether a query ran. Any fault in the parser or the matcher raises."""
    from acamrit_tui.semstat import cql

    text = _text()
    try:
        starts, stops = cql.find(text, query)
    except cql.QueryError as error:
        assert 0 <= error.position <= len(error.query)
        assert str(error).endswith("^")
        return False
    assert (starts < stops).all()
    assert (starts[:-1] < starts[1:]).all()
    assert (text.turn_of(starts) == text.turn_of(stops - 1)).all()
    return True


if __name__ == "__main__":
    fuzz(
        ["acamrit_tui.semstat.cql"],
        lambda: map(str.encode, SEEDS),
        lambda data: check(data.decode(errors="surrogateescape")),
    )
