"""Each word's commonest lexicographer class, for the style analysis."""

from collections import defaultdict

from acamrit_pipeline.disk.resources import LEXICONS
from tools.train.wordnet.database import Sense, senses, synsets, weight
from tools.train.wordnet.tables import write_rows


def commonest_class(found: list[Sense]) -> str:
    totals: dict[str, float] = defaultdict(float)
    for sense in found:
        totals[synsets()[sense.synset].lexname] += weight(sense)
    return max(totals, key=totals.__getitem__)


def write_classes() -> None:
    rows = [
        (lemma, pos, commonest_class([s for s in found if s.lemma == lemma] or found))
        for (lemma, pos), found in sorted(senses().items())
        if " " not in lemma
    ]
    write_rows(LEXICONS / "style" / "wordnet-classes.tsv", ("lemma", "pos", "class"), rows)
    print(f"{len(rows)} lemmas")
