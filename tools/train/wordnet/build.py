"""Writes the derived lexicon and the lexicographer classes. It needs nothing from DATA."""

from tools.data import data_parser
from tools.train.wordnet.classes import write_classes
from tools.train.wordnet.idioms import idiom_entries
from tools.train.wordnet.ranking import candidates
from tools.train.wordnet.tables import DERIVED, write_rows
from tools.train.wordnet.words import word_entries


def write_lexicon() -> None:
    found = list(candidates())
    words = [(c.lemma, c.pos, " ".join(c.tags)) for c in word_entries(found)]
    idioms = [(idiom.template, " ".join(idiom.source.tags)) for idiom in idiom_entries(found)]
    idioms.sort(key=lambda row: (row[0].lower(), row[0]))
    write_rows(DERIVED / "words.tsv", ("lemma", "pos", "semantic_tags"), words)
    write_rows(DERIVED / "idioms.tsv", ("mwe_template", "semantic_tags"), idioms)
    print(f"{len(words)} words, {len(idioms)} idioms")


if __name__ == "__main__":
    data_parser(__doc__).parse_args()
    write_lexicon()
    write_classes()
