"""What SEMTAG's model knows before training: a vector for each word, and one for each sense."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from acamrit_pipeline.stages import semtag, vectors
from acamrit_pipeline.stages.network import UNIT
from acamrit_pipeline.stages.ranking.ranker import FIRST_LABEL
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.dictionary import key_of
from acamrit_pipeline.text.arrays import Floats, Ints
from tools.train.wordnet import database
from tools.train.wordnet.synsets import synset_tags

WIDTH = 64
_HALF_WEIGHT_SHARE = 3e-4  # a word that is this share of all words says half as much of the topic
_LETTERS = 18


class Topics:
    """The main dimensions of the shipped word vectors, for the lemmas that the model knows."""

    def __init__(self, counts: Counter[str]) -> None:
        """It knows the lemmas that come up a few times, and those with a written entry."""
        written = semtag.load_lexicon().dictionary.written.packed
        known = {word for word, count in counts.items() if count > 3} | written.keys()
        self.words = sorted(word for word in known if len(word) <= _LETTERS)
        self.counts = np.array([0] * FIRST_LABEL + [counts[word] for word in self.words])
        full = vectors.shipped().of_words(self.words)
        self._mean = np.average(full, axis=0, weights=np.sqrt(self.counts[FIRST_LABEL:]))
        axes = np.linalg.svd(full - self._mean, full_matrices=False).Vh[:WIDTH].T
        self._axes = axes / ((full - self._mean) @ axes).std()
        self.of_words: Floats = np.vstack([np.zeros((FIRST_LABEL, WIDTH)), self._reduced(full)])

    def _reduced(self, full: Floats) -> Floats:
        reduced: Floats = (full - self._mean) @ self._axes
        return reduced

    def stored(self) -> Ints:
        """The model's `topic_vectors`."""
        weights = 1 / (1 + self.counts / self.counts.sum() / _HALF_WEIGHT_SHARE)
        rounded: Floats = np.rint(self.of_words * weights[:, None] * UNIT)
        return rounded.clip(-127, 127).astype(np.int8)

    def of_senses(self) -> dict[int, tuple[int, Floats]]:
        """By a sense's key: its code, and how WordNet's definitions set it apart from others."""
        tags, synsets = synset_tags(), database.synsets()
        definitions = vectors.shipped().of_texts([_described(own) for own in synsets.values()])
        vector_of = dict(zip(synsets, self._reduced(definitions)))
        dictionary, known, found = semtag.load_lexicon().dictionary, set(self.words), {}
        for (lemma, word_class), senses in database.senses().items():
            listed = dictionary.senses_of(lemma, (word_class,)).split() if lemma in known else []
            by_code = defaultdict(list)
            for sense in senses if len(listed) > 1 else ():
                code = tagset.parse(tags[sense.synset]).code
                by_code[code].append(vector_of[sense.synset] * database.weight(sense) ** 0.25)
            own = {
                code: vectors.unit_length(np.sum(each, axis=0)) for code, each in by_code.items()
            }
            for tag in map(tagset.parse, listed):
                if tag.code in own:
                    key = (key_of(f"{lemma} {word_class}") + key_of(tag.code + tag.pole)) % 2**32
                    apart = own[tag.code] - np.mean(list(own.values()), axis=0)
                    found[key] = tagset.code_numbers()[tag.code], apart
        return found


def _described(synset: database.Synset) -> str:
    parents = [database.synsets()[name] for name in synset.linked("hypernyms", "topic_domains")]
    names = [sense.lemma for own in (synset, *parents) for sense in own.senses[:3]]
    return " ".join([*names, synset.gloss]).replace("_", " ")
