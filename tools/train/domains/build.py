"""Rewrites the rates in lexicons/semtag/domains.tsv: each is the median over the speech corpora."""

from __future__ import annotations

from statistics import median

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag.domain import field_counts
from acamrit_pipeline.text.tables import Tokens
from tools.data import Data, data_parser
from tools.train.domains import STEP
from tools.train.semtag.corpora import speech

_LEAST_RATE = 100


def build(data: Data) -> None:
    lexicon, corpora = semtag.load_lexicon(), []
    for corpus in STEP.reads:
        batches = list(speech(data, corpus))
        for tokens in batches:
            semtag.tag(tokens, lexicon)
        corpora.append(field_counts(Tokens.concatenate(batches)))
    path = resources.LEXICONS / "semtag/domains.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()
    head = lines[: lines.index("code\tper_million") + 1]
    for code, _ in resources.rows("semtag/domains.tsv"):
        rate = median(1e6 * counts[code] / counts.total() for counts in corpora)
        head.append(f"{code}\t{max(round(rate), _LEAST_RATE)}")
    path.write_text("\n".join(head) + "\n", encoding="utf-8")


if __name__ == "__main__":
    build(data_parser(__doc__).parse_args().data)
