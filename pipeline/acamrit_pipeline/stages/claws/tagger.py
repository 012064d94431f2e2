"""The steps of CLAWS in order: candidates, scores, Viterbi, templates, output."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.claws import choice, lexicon, output, speech, tagset, templates
from acamrit_pipeline.stages.claws.morphology import lemma_of
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import GIVEN, SENTENCE, Tokens

_METHODS = ("only candidate", "context", "wider context", "disfluency")
_CONTEXT, _DISFLUENCY = _METHODS.index("context"), _METHODS.index("disfluency")
_TEMPLATE_CONFIDENCE = 98


def tag(tokens: Tokens) -> None:
    """Assign pos, c5, lemma, pos_other, pos_confidence, pos_method and disfluent."""
    forms, sentences = tokens.form.compact(), tokens.numbers(SENTENCE)
    tokens.disfluent, abandoned, repeats = speech.disfluencies(tokens.word, sentences)
    fluent = np.flatnonzero(~tokens.disfluent)
    candidates = forms.map(lexicon.candidate_list)
    _put_out(tokens, candidates, choice.choose(forms, candidates, sentences, fluent))
    _apply(tokens, templates.changes(forms, tokens.pos, tokens.boundary, fluent))
    _tag_as_repeated(tokens, abandoned, repeats)
    tokens.lemma = _lemmas(forms, tokens.pos)


def force(tokens: Tokens, rows: Ints, tags: Labels) -> None:
    """Set the C7 tags of some rows, and the C5 tags and lemmas that follow from them."""
    tokens.pos.assign(rows, tags)
    tokens.c5.assign(rows, tags.map(tagset.c5_of))
    tokens.lemma.assign(rows, _lemmas(tokens.form[rows], tags))
    tokens.pos_other.assign(rows, "")
    tokens.pos_method.assign(rows, GIVEN)
    tokens.pos_confidence[rows] = 100


def _put_out(tokens: Tokens, candidates: Labels, choices: choice.Choices) -> None:
    """Map the chosen process tags to C7 and C5. A disfluent word takes its commonest tag."""
    commonest = len(tagset.process_tags())
    codes = np.frombuffer(b"".join(map(output.c7_codes, candidates.table)), np.uint8)
    own = candidates.codes.astype(np.intp) * (commonest + 1)
    best = codes[own + np.where(tokens.disfluent, commonest, choices.best)]
    second = codes[own + choices.second]
    second[tokens.disfluent] = 0  # no tag
    contested = second > 0
    percent = (choices.probability * 100 + 0.5).astype(np.uint8)
    method = contested * (choices.doubtful + np.uint8(_CONTEXT))
    method[tokens.disfluent] = _DISFLUENCY

    tokens.pos = Labels(best, list(output.c7_table()))
    tokens.pos_other = Labels(second, list(output.c7_table()))
    tokens.pos_confidence = np.minimum(percent, np.uint8(100) - contested)
    tokens.pos_method = Labels(method, list(_METHODS))
    tokens.c5 = output.c5_tags(best, second, tokens.pos_confidence)


def _apply(tokens: Tokens, changes: templates.Changes) -> None:
    """Retag. The tag that a template displaces becomes the runner-up."""
    rows, before = changes.rows, tokens.pos[changes.rows]
    tokens.pos.assign(rows, changes.c7)
    displaced = tokens.pos.codes[rows] != before.codes
    tokens.pos_other.assign(rows[displaced], before[displaced])
    tokens.pos_confidence[rows] = _TEMPLATE_CONFIDENCE
    tokens.pos_method.assign(rows, changes.method)
    given = changes.c5.test(bool)
    tokens.c5.assign(rows[~given], before[~given].map(tagset.c5_of))
    tokens.c5.assign(rows[given], changes.c5[given])


def _tag_as_repeated(tokens: Tokens, abandoned: Ints, repeats: Ints) -> None:
    """Give abandoned words the tags of their repeats. A unit that was left unfinished is none."""
    pos, other = tokens.pos[repeats], tokens.pos_other[repeats]
    in_unit = pos.test(lambda tag: tag != tagset.without_ditto(tag))
    tokens.pos.assign(abandoned, pos)
    tokens.pos.assign(abandoned[in_unit], other[in_unit])
    tokens.pos_other.assign(abandoned[~in_unit], other[~in_unit])
    tokens.c5.assign(abandoned, tokens.c5[repeats])
    tokens.pos_confidence[abandoned] = tokens.pos_confidence[repeats]
    tokens.pos_method.assign(abandoned, "repeat")


def _lemmas(forms: Labels, tags: Labels) -> Labels:
    examples, kinds = combine([forms, tags])
    lemmas = map(lemma_of, forms[examples].tolist(), tags[examples].tolist())
    return Labels.of(list(lemmas))[kinds]
