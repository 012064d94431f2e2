import subprocess
import sys

import pytest

from acamrit_pipeline.stages import order, semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.tables import TOKENISED, Tokens
from acamrit_pipeline.text.transcript import Speaker, Transcript, Turn

TURNS = [
    "Did Ann like the new kettle?",
    "Well, er, she she didn't think it was a very good one. It broke down, and th- they gave up.",
    "I'm not a big fan of Leeds, but my brother says that he wouldn't say no to 3 zorbles.",
]


def test_every_column_has_exactly_one_owner():
    assigned = [column for stage in order.STAGES for column in stage.assigns]
    assert sorted([*TOKENISED, *assigned]) == sorted(Tokens.column_names())
    tokens = tokenise(TURNS).tokens
    assert set(filter(tokens.is_loaded, Tokens.column_names())) == set(TOKENISED)


def test_a_stage_comes_after_all_that_it_needs():
    ready = set(TOKENISED)
    for stage in order.STAGES:
        assert set(stage.needs) <= ready, stage.name
        ready.update(stage.assigns)


@pytest.mark.parametrize("stage", order.STAGES, ids=lambda stage: stage.name)
def test_a_stage_reads_what_it_needs_and_assigns_what_it_says(stage):
    transcript = Transcript("a.txt", "typed", [Speaker("R")], [Turn(0, text) for text in TURNS])
    lexicon = semtag.load_lexicon()
    tagged = Annotator(lexicon).annotate([transcript]).tokens
    before = {name: tagged.column(name).tolist() for name in Tokens.column_names()}
    read = set()

    def fetch(name):
        read.add(name)
        return tagged.column(name)

    tokens = Tokens(len(tagged), fetch)
    stage.run(tokens, lambda: lexicon)
    assert read == set(stage.needs)
    assert set(filter(tokens.is_loaded, Tokens.column_names())) - read == set(stage.assigns)
    for name in (*stage.needs, *stage.assigns):
        assert tokens.column(name).tolist() == before[name], name


def test_reading_the_order_loads_no_tagger():
    code = (
        "import sys, acamrit_pipeline.stages.order;"
        "print(*(name for name in sys.modules if name.startswith('acamrit_pipeline.stages.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["acamrit_pipeline.stages.order"]
