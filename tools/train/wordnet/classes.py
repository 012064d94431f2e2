"""Write each word's commonest lexicographer class: `python -m tools.train.wordnet.classes`."""

from collections import defaultdict

from .database import Sense, senses, synsets, weight
from .tables import LEXICONS, write_rows


def commonest_class(found: list[Sense]) -> str:
    totals: dict[str, float] = defaultdict(float)
    for sense in found:
        totals[synsets()[sense.synset].lexname] += weight(sense)
    return max(totals, key=totals.__getitem__)


def main() -> None:
    rows = [
        (lemma, pos, commonest_class([s for s in found if s.lemma == lemma] or found))
        for (lemma, pos), found in sorted(senses().items())
        if " " not in lemma
    ]
    write_rows(LEXICONS / "style" / "wordnet-classes.tsv", ("lemma", "pos", "class"), rows)
    print(f"{len(rows)} lemmas")


if __name__ == "__main__":
    main()
