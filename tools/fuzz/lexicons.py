"""Fuzzes users' lexicons and their templates: any file must load and tag, or be refused.

python -m tools.fuzz.lexicons CORPUS_FOLDER -max_total_time=120
"""

from __future__ import annotations

import tempfile
from pathlib import Path

from acamrit_pipeline.errors import InputError
from tools.fuzz import fuzz

SEEDS = [
    b"lemma\tpos\tsemantic_tags\nkettle\tNOUN\tO2/F2 O3@\ncaf&eacute;\tNN1\tF1c\n*%\tNUM\tN5\n",
    b"mwe_template\tsemantic_tags\nturn*_VERB {PRON/ADV/Np} down_RP\tX7-\n*_ADJ tea_*\tDf/F2 Df+\n",
    b'word,class,tags\n"<s> (not) ^a|b =up_!V* \\* {J*} it",,A5.1++mf\nkettle NOUN O2\n',
]
_TALK = "Turn the old kettle down , not up : 5% green tea ."


def check(data: bytes) -> None:
    from acamrit_pipeline.stages import claws, names, npext, semtag, tokeniser

    with tempfile.NamedTemporaryFile(suffix=".tsv") as file:
        Path(file.name).write_bytes(data)
        try:
            lexicon = semtag.load_lexicon([Path(file.name)])
        except InputError:
            return
    tokens = tokeniser.from_sentences([[_TALK.split()]])
    claws.tag(tokens)
    npext.mark(tokens)
    names.mark(tokens)
    semtag.tag(tokens, lexicon)
    for tag in filter(None, tokens.sem.tolist()):
        semtag.tagset.parse(tag)


if __name__ == "__main__":
    parsers = ["semtag.entries", "semtag.templates", "patterns.syntax", "patterns.trie"]
    fuzz([f"acamrit_pipeline.stages.{name}" for name in parsers], lambda: SEEDS, check)
