import numpy as np
import pytest

from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat import cql


@pytest.fixture
def found():
    """The matches of a query in some turns, as text. Labels are split by spaces; - is none."""

    def find(query, *turns, **columns):
        tokens = tokenise(turns).tokens
        tokens.idiom = np.zeros(len(tokens), np.uint8)
        for name, own in columns.items():
            if isinstance(own, str):
                own = Labels.of([label if label != "-" else "" for label in own.split(" ")])
            setattr(tokens, name, own if isinstance(own, Labels) else np.array(own))
        spans = zip(*cql.search(tokens, cql.parse(query)))
        return [" ".join(tokens.form[start:stop].tolist()) for start, stop in spans]

    return find
