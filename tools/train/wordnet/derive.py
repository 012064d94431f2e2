"""Write the derived lexicon: `python -m tools.train.wordnet.derive`."""

from .idioms import idiom_entries
from .ranking import candidates
from .tables import DERIVED, write_rows
from .words import word_entries


def main() -> None:
    found = list(candidates())
    words = [(c.lemma, c.pos, " ".join(c.tags)) for c in word_entries(found)]
    idioms = [(idiom.template, " ".join(idiom.source.tags)) for idiom in idiom_entries(found)]
    idioms.sort(key=lambda row: (row[0].lower(), row[0]))
    write_rows(DERIVED / "words.tsv", ("lemma", "pos", "semantic_tags"), words)
    write_rows(DERIVED / "idioms.tsv", ("mwe_template", "semantic_tags"), idioms)
    print(f"{len(words)} words, {len(idioms)} idioms")


if __name__ == "__main__":
    main()
