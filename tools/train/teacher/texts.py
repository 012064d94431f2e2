"""Gathers all that the teacher learns from or labels into one sheet, with a row a token."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.claws.tagset import process_tags
from acamrit_pipeline.stages.genesis import agreement
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, SENTENCE, Tokens
from tools import reference
from tools.data import SPEECH, TREEBANKS, Data, treebanks_with
from tools.train.claws import convert, corpora
from tools.train.genesis import lessons, podcasts
from tools.train.semtag import corpora as sense_corpora
from tools.train.semtag import made_up
from tools.train.semtag.corpora import Labelled, codes_of
from tools.train.semtag.labelled import labelled
from tools.train.teacher import sheet
from tools.train.teacher.sheet import Sheet
from tools.treebank import Document, forms_of, words_of

_NUMBERS = {
    **dict.fromkeys(("tag", "sense", "sense_source", "naming", "is_open", "is_pronoun"), np.uint8),
    "head": np.int16,  # its row less this one; 0 for the root
    "entity": np.int16,
    "second_entity": np.int16,  # "Ann" in "Ann and Bob" mentions two
}
_OPEN_TAGS = ("N", "VV", "VH", "VD", "J", "RR")


@dataclass
class Part:
    """One corpus: its tokens as our stages tag them, and whichever labels it has."""

    tokens: Tokens
    numbers: dict[str, Ints] = field(default_factory=dict)
    names: dict[str, list[str]] = field(default_factory=dict)


def gather(data: Data) -> Sheet:
    """Corpora whose names end in `-dev` are for measuring only."""
    parts = dict(_parts(data))
    sizes = [len(part.tokens) for part in parts.values()]
    tokens = [part.tokens for part in parts.values()]
    gathered: Sheet = {
        "corpora": sheet.as_column(list(parts)),
        "corpus": np.repeat(np.arange(len(parts), dtype=np.uint8), sizes),
        "forms": sheet.as_column([form for own in tokens for form in own.form.tolist()]),
        "boundary": np.concatenate([own.boundary for own in tokens]),
        "tag_names": sheet.as_column(["", *process_tags()]),
        "sense_names": sheet.as_column(list(tagset.code_numbers())),
    }
    for name, dtype in _NUMBERS.items():
        columns = (p.numbers.get(name, np.zeros(n)) for p, n in zip(parts.values(), sizes))
        gathered[name] = np.concatenate([column.astype(dtype) for column in columns])
    for name in ("upos", "relation"):
        values = (v for p, n in zip(parts.values(), sizes) for v in p.names.get(name, [""] * n))
        labels = Labels.of(["", *values])
        gathered[name] = labels.codes[1:].astype(np.uint8)
        gathered[f"{name}_names"] = sheet.as_column(labels.table)
    return gathered


def _parts(data: Data) -> Iterator[tuple[str, Part]]:
    for name in treebanks_with("dev"):
        yield f"{name}-dev", _treebank(data.documents(name, split="dev"))
    yield "senses-dev", _with_senses(labelled(data, held_out=True), sheet.MODERN)
    for name in TREEBANKS:
        yield name, _treebank(data.documents(name))
    yield "senses", _with_senses(labelled(data, held_out=False), sheet.MODERN)
    passage = lessons.Passage.concatenate(list(podcasts.read(data)))
    yield "pronouns", _with_entities(_plain(passage.tokens), passage)
    for name in (*SPEECH, "masc"):
        yield name, _plain(from_sentences(list(corpora.documents(data, name).values())))
    yield "semcor", _with_senses(sense_corpora.semcor(held_out=False), sheet.OLD)
    yield "wordnet", _as_one(_with_senses(sense_corpora.wordnet_examples(), sheet.OLD))
    yield "made-up", _as_one(_with_senses(made_up.read(made_up.lines()), sheet.MODERN))


def _as_one(part: Part) -> Part:
    """Unconnected sentences as one document, so that they fill the teacher's windows."""
    part.tokens.boundary[1:] = np.minimum(part.tokens.boundary[1:], SENTENCE)
    return part


def _plain(tokens: Tokens) -> Part:
    """A word with only one sense is a label for nothing, and teaches what its field is like."""
    semtag.tag(sense_corpora.prepared(tokens), semtag.load_lexicon())
    is_open = tokens.pos.test(lambda tag: tag.startswith(_OPEN_TAGS)) & ~tokens.disfluent
    is_sure = is_open & tokens.sem_others.isin({""}) & (tokens.idiom == 0)
    is_sure &= tokens.sem_method.isin({"lexicon", "part of speech"})
    numbers = {
        "is_open": is_open,
        "is_pronoun": agreement.series_of(tokens.word) > 0,
        "sense": codes_of(tokens.sem) * is_sure,
        "sense_source": is_sure * sheet.ONLY_SENSE,
    }
    return Part(tokens, numbers)


def _with_senses(text: Labelled, source: int) -> Part:
    part, senses = _plain(text.tokens), codes_of(text.gold)
    part.numbers["sense"], part.numbers["sense_source"] = senses, (senses > 0) * source
    return part


def _treebank(documents: Sequence[Document]) -> Part:
    part, words = _plain(from_sentences(forms_of(documents))), words_of(*documents)
    numbers = {tag: number for number, tag in enumerate(["", *process_tags()])}
    sentences = (sentence.words for document in documents for sentence in document)
    tags = [convert.process_tag(word, own) for own in sentences for word in own]
    part.numbers["tag"] = np.array([numbers[tag] for tag in tags])
    part.numbers["head"] = np.array([(word.head or word).index - word.index for word in words])
    part.names = {"upos": [w.upos for w in words], "relation": [w.relation for w in words]}
    is_noun = [word.upos in reference.NOUNS for word in words]
    entities = [own for document in documents for own in reference.entities(words_of(document))]
    if not any(entities):
        return part
    is_asked = part.numbers["is_pronoun"] | is_noun
    asked = [own if wanted else None for own, wanted in zip(entities, is_asked)]
    return _with_entities(part, lessons.Passage(part.tokens, asked, is_noun), nouns_too=True)


def _with_entities(part: Part, passage: lessons.Passage, nouns_too: bool = False) -> Part:
    """Numbers for the entities, which start again in each document."""
    is_pronoun = part.numbers["is_pronoun"]
    entities, naming = np.zeros((2, len(is_pronoun)), int), np.zeros(len(is_pronoun), int)
    numbers: dict[str, int] = {}
    named: set[str] = set()
    for row, (own, is_noun) in enumerate(zip(passage.entities, passage.is_noun)):
        if passage.tokens.boundary[row] == DOCUMENT:
            numbers, named = {}, set()
        if own is None or not (is_noun or is_pronoun[row]):
            continue
        for column, entity in zip(entities, sorted(own)):
            column[row] = numbers.setdefault(entity, len(numbers) + 1)
        if is_pronoun[row] or (nouns_too and own):
            naming[row] = sheet.NAMED if own & named else sheet.NAMELESS
        if is_noun:
            named |= own
    part.numbers |= {"entity": entities[0], "second_entity": entities[1], "naming": naming}
    return part
