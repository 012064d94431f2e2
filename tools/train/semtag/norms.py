"""Rewrites the rates in domains.tsv: `python -m tools.train.semtag.norms FOLDER...`"""

from __future__ import annotations

import sys
from pathlib import Path
from statistics import median

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag.domain import field_counts
from acamrit_pipeline.text.tables import Tokens

from .corpora import speech

_LEAST_RATE = 100


def main(folders: list[Path]) -> None:
    lexicon, corpora = semtag.load_lexicon(), []
    for folder in folders:
        batches = list(speech(folder))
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
    main([Path(argument) for argument in sys.argv[1:]])
