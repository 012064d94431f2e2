"""The tokens that a correction would change, each in its context and with what it has now."""

from __future__ import annotations

from dataclasses import replace

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.correcting import values
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

_WIDTH = 24


def listing(corpus: Corpus, hits: Hits, fields: list[str], title: str) -> Listing:
    lines, tokens = Concordance(corpus, hits, title).listing(_WIDTH), corpus.text.tokens

    def page(start: int, stop: int) -> list[Row]:
        olds = [values.current(tokens, field, hits.starts[start:stop]) for field in fields]
        return [line | dict(zip(fields, old)) for line, *old in zip(lines.page(start, stop), *olds)]

    columns = [*lines.columns, *(Column(field, f"Old {field}", "quote") for field in fields)]
    return replace(lines, columns=columns, page=page)
