"""The steps of CLAWS in order: candidates, scores, Viterbi, templates, output."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from acamrit_pipeline.claws import choice, lexicon, output, speech, tagset
from acamrit_pipeline.claws.lexicon import CACHED_WORDS
from acamrit_pipeline.claws.morphology import lemma_of
from acamrit_pipeline.columns import Ints, Labels, combine
from acamrit_pipeline.text import SENTENCE, Tokens

METHODS = ["only candidate", "context", "wider context", "disfluency", "repeat"]
_ONLY, _CONTEXT, _WIDER, _DISFLUENCY, _REPEAT = range(len(METHODS))


def tag(tokens: Tokens) -> None:
    """Assign pos, c5, lemma, pos_other, pos_confidence, pos_method and disfluent."""
    forms, sentences = tokens.form.compact(), tokens.numbers(SENTENCE)
    disfluent, abandoned, repeats = speech.disfluencies(tokens.word, sentences)
    choices = choice.choose(forms, sentences, np.flatnonzero(~disfluent))

    codes = np.frombuffer(b"".join(map(_c7_codes, forms.table)), np.uint8)
    own = forms.codes.astype(np.intp) * (len(tagset.process_tags()) + 1)
    best = codes[own + np.where(disfluent, len(tagset.process_tags()), choices.best)]
    second = codes[own + choices.second] * ~disfluent
    confidence = np.where(second, np.minimum(choices.probability * 100 + 0.5, 99), 100)
    confidence = confidence.astype(np.uint8)
    method = np.where(second, choices.doubtful + np.uint8(_CONTEXT), np.uint8(_ONLY))
    method[disfluent], method[abandoned] = _DISFLUENCY, _REPEAT
    for column in (best, second, confidence):
        column[abandoned] = column[repeats]

    tokens.disfluent, tokens.pos_confidence = disfluent, confidence
    tokens.c5 = output.c5_tags(best, second, confidence)
    tokens.pos = Labels(best, list(output.c7_table()))
    tokens.pos_other = Labels(second, list(output.c7_table()))
    tokens.pos_method = Labels(method, list(METHODS))
    tokens.lemma = _lemmas(forms, tokens.pos)


def force(tokens: Tokens, rows: Ints, tags: Labels) -> None:
    """Set the C7 tags of some rows, and the C5 tags and lemmas that follow from them."""
    tokens.pos.assign(rows, tags)
    tokens.c5.assign(rows, tags.map(tagset.c5_of))
    tokens.lemma.assign(rows, _lemmas(tokens.form[rows], tags))
    tokens.pos_other.assign(rows, "")
    tokens.pos_method.assign(rows, "given")
    tokens.pos_confidence[rows] = 100


@lru_cache(CACHED_WORDS)
def _c7_codes(form: str) -> bytes:
    """The code of the C7 tag for each process tag, and then that of the word's commonest tag."""
    tags = lexicon.candidates(form).tags
    return output.c7_codes(tags) + bytes([output.c7_table().index(tags[0])])


def _lemmas(forms: Labels, tags: Labels) -> Labels:
    examples, kinds = combine([forms, tags])
    lemmas = map(lemma_of, forms[examples].tolist(), tags[examples].tolist())
    return Labels.of(list(lemmas))[kinds]
