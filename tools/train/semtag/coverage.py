"""How well the lexicon covers speech: `python -m tools.train.semtag.coverage DATA [CORPUS...]`"""

from __future__ import annotations

import re
from collections import Counter
from time import process_time

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.classes import classes_of
from acamrit_pipeline.stages.semtag.dictionary import Dictionary, WordList, compile_words
from acamrit_pipeline.stages.semtag.lexicon import built_in_entries
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.text.tables import Tokens
from tools.data import SPEECH, Data, data_parser
from tools.train.semtag.corpora import speech

_COMMONEST = 10_000
_WORD = re.compile(r"[a-z][a-z'-]+")
_FROM_AN_ENTRY = (Method.LEXICON, Method.PART_OF_SPEECH)

Kind = tuple[str, str, str, str]  # form, word, lemma, C7 tag


def kinds(tokens: Tokens) -> Counter[Kind]:
    """Fluent words, apart from names, figures and what is spelt out."""
    columns = (tokens.form, tokens.word, tokens.lemma, tokens.pos)
    wanted = ~tokens.disfluent & tokens.word.test(_WORD.fullmatch)
    wanted &= ~tokens.pos.test(lambda tag: tag.startswith(("NP", "ZZ", "F")))
    return Counter(zip(*(column[wanted].tolist() for column in columns)))


def unwritten(counts: Counter[Kind], lexicon: semtag.Lexicon) -> list[tuple[str, str]]:
    """Those of the commonest lemma and class pairs that no written entry serves."""
    empty = WordList(compile_words([]))
    written = Dictionary(empty, lexicon.dictionary.written, empty, empty)
    pairs: Counter[tuple[str, str]] = Counter()
    served = set()
    for kind, count in counts.items():
        pair = kind[2].lower(), classes_of(kind[3]).coarse[0]
        pairs[pair] += count
        if written.reading(*kind).method in _FROM_AN_ENTRY:
            served.add(pair)
    return [pair for pair, _ in pairs.most_common(_COMMONEST) if pair not in served]


def main(data: Data, corpora: list[str]) -> None:
    started = process_time()
    lexicon = semtag.load_lexicon()
    print(f"loaded in {1000 * (process_time() - started):.0f} ms")
    counts: Counter[Kind] = Counter()
    for corpus in corpora:
        lexicon, seconds, tags = semtag.load_lexicon(), 0.0, Counter[str]()
        for tokens in speech(data, corpus):
            started = process_time()
            semtag.tag(tokens, lexicon)
            seconds += process_time() - started
            tags.update(tokens.sem.tolist())
            counts += kinds(tokens)
        unknown = tags[tagset.UNKNOWN] / (tags.total() - tags[""])
        print(f"{corpus}: {unknown:.2%} Z99, {tags.total() / seconds:,.0f} tokens/s")
    missing = unwritten(counts, lexicon)
    print(f"{len(missing)} of the {_COMMONEST:,} commonest pairs have no written entry:")
    print(*(f"{lemma}_{word_class}" for lemma, word_class in missing))
    for name, entries in zip(("derived", "written"), built_in_entries().values()):
        print(f"{name}: {len(entries.words):,} words, {len(entries.idioms):,} idioms")


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("corpora", nargs="*", default=["cabnc", *SPEECH], help="in DATA/speech")
    main(**vars(parser.parse_args()))
