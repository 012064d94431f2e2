"""Recounts the shipped norms.

Run it after changing the lexicons, the taggers or lexicons/semstat/spellings.tsv.
"""

from __future__ import annotations

from acamrit_pipeline.disk import files
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.norms import library, stored
from tools.data import SPEECH, Data, data_parser
from tools.projects import tagged

NORMS = {"conversation": ("cabnc",), "work": SPEECH}


def build(data: Data) -> None:
    for name, corpora in NORMS.items():
        with tagged(data, corpora) as corpus:
            encoded = stored.encode(corpus, Scope(questions=True))
            words, people = corpus.text.speakers.words.sum(), len(corpus.people.all)
        files.write_atomically(library.SHIPPED / f"{name}{stored.SUFFIX}", encoded, 0o644)
        print(f"{name}: {words:,} words by {people:,} people, {len(encoded) / 1e6:.1f} MB")


if __name__ == "__main__":
    build(data_parser(__doc__).parse_args().data)
