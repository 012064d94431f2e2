"""Makes many sentences out of few: other subjects and words, joined clauses, and untidiness."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.text.arrays import Floats
from acamrit_pipeline.text.tables import Tokens
from tools.train.opinions.markup import BLAME, PRAISE, SUBJECT, Mark, Sentence, tone_of

_JOINS = (", ", " and ", ", and ", " ", " - ", "; ", ", also ", " and also ", ", plus ", " & ")
_CONTRASTS = (
    " but ",
    ", but ",
    ", however ",
    ", although ",
    " though ",
    ", yet ",
    " but then ",
    ", ",
)
_FILLERS = ("um", "uh", "like", "you know", "i mean", "erm", "kind of", "just", "actually", "so")
_OPENINGS = ("and", "and um", "so", "but", "well,", "yeah,", "i think", "honestly", "i thought")
_ASIDES = (" here", " we had", " I got", " at the {}", " in the {}", " with the {}", " for {}")
_DEGREES = {"very", "so", "really", "pretty", "quite", "extremely", "absolutely", "not", "n't"}
_OPPOSITE = {PRAISE: BLAME, BLAME: PRAISE}
_PRONOUN = re.compile(
    r"i[ts]|th(ey|em|is|at|ose|ese)|s?he|him|her|you|every\w+|which", re.IGNORECASE
)
_OPEN_CLASSES = ("NN1", "NN2", "JJ", "RR", "VV0", "VVI", "VVD", "VVN", "VVG", "VVZ", "JJR", "JJT")
_NEIGHBOURS = 25
_WORD = re.compile(r"(?<![\w'’-])[A-Za-z][a-z-]{2,}(?![\w'’])")


class Variations:
    """A source of variations on some marked sentences."""

    def __init__(self, examples: Sequence[Sentence], nouns: Sequence[str], seed: int) -> None:
        self._draw = Random(seed)
        self._examples, self._nouns = examples, nouns
        self._short = [example for example in examples if len(example.text) < 90]
        subjects = {
            example.text[mark.start : mark.stop].lower()
            for example in examples
            for mark in example.marks
            if mark.kind == SUBJECT
        }
        self._subjects: dict[bool, list[str]] = defaultdict(list)  # by whether they end in s
        for subject in sorted(subjects):
            if not _PRONOUN.fullmatch(subject):
                self._subjects[subject.endswith("s")].append(subject)
        self._listed: dict[tuple[bool, str], list[str]] = defaultdict(list)
        self._listing_of: dict[str, tuple[bool, str]] = {}
        for polarity, kind, words in resources.rows("opinions/polarity.tsv"):
            self._listed[polarity == "positive", kind] += words.split()
            self._listing_of.update(dict.fromkeys(words.split(), (polarity == "positive", kind)))

    def faithful(self) -> Sentence:
        """A variation whose marks still hold."""
        draw = self._draw
        if draw.random() < 0.35:
            first, second = (self._recast(draw.choice(self._short)) for _ in range(2))
            return self._untidy(self._joined(first, second))
        return self._untidy(self._recast(draw.choice(self._examples)))

    def free(self, text: str | None, substitutes: Substitutes) -> str:
        """A variation on a text or, if none is given, on a marked sentence. It needs new labels."""
        draw = self._draw
        share = draw.choice((0.1, 0.25, 0.5))

        def another(word: re.Match[str]) -> str:
            near = substitutes.near.get(word[0].lower())
            if not near or draw.random() > share:
                return word[0]
            like = substitutes.of_class[substitutes.class_of[word[0].lower()]]
            return draw.choice(like if draw.random() < 0.2 else near)

        return _WORD.sub(another, self.faithful().text if text is None else text)

    def _recast(self, example: Sentence) -> Sentence:
        """With other subjects and other words of opinion, which may be of the other polarity."""
        draw = self._draw
        turned = {mark.group for mark in example.marks if draw.random() < 0.15}
        turned -= {mark.group for mark in example.marks if not self._can_turn(example, mark)}
        if abs(example.tone - tone_of(example.marks)) > 0.05:
            turned.clear()
        changes, marks = [], []
        for mark in example.marks:
            own = example.text[mark.start : mark.stop]
            if mark.kind in (PRAISE, BLAME):
                turns = mark.group in turned
                marks.append(mark._replace(kind=_OPPOSITE[mark.kind]) if turns else mark)
                changes.append((mark.start, mark.stop, self._other_words(own, turns)))
            else:
                marks.append(mark)
                changes.append((mark.start, mark.stop, self._another_subject(own)))
        tone = tone_of(marks) if turned else example.tone
        return self._lengthened(_edited(Sentence(example.text, marks, tone), changes))

    def _can_turn(self, example: Sentence, mark: Mark) -> bool:
        """Whether a mark would mean the opposite with the opposite of its last word."""
        *before, last = example.text[mark.start : mark.stop].lower().split()
        return mark.kind == SUBJECT or (last in self._listing_of and set(before) <= _DEGREES)

    def _other_words(self, words: str, turns: bool) -> str:
        *before, last = words.split(" ")
        if last.lower() not in self._listing_of or not (turns or self._draw.random() < 0.5):
            return words
        is_positive, kind = self._listing_of[last.lower()]
        if {"too", "enough"} & set(before):
            return words
        return " ".join([*before, self._draw.choice(self._listed[is_positive != turns, kind])])

    def _another_subject(self, subject: str) -> str:
        draw = self._draw
        if _PRONOUN.fullmatch(subject):
            is_single = subject.lower() in ("it", "he", "she")
            return self._thing(False) if is_single and draw.random() < 0.1 else subject
        return self._thing(subject.endswith("s")) if draw.random() < 0.6 else subject

    def _thing(self, is_plural: bool) -> str:
        draw = self._draw
        if is_plural or draw.random() < 0.7:
            return draw.choice(self._subjects[is_plural])
        return " ".join(draw.sample(self._nouns, draw.choice((1, 1, 2))))

    def _lengthened(self, example: Sentence) -> Sentence:
        """Now and then with a second subject after one, or with words between it and its verb."""
        draw, text = self._draw, example.text
        subjects = [
            mark
            for mark in example.marks
            if mark.kind == SUBJECT and not _PRONOUN.fullmatch(text[mark.start : mark.stop])
        ]
        if not subjects or draw.random() > 0.25:
            return example
        mark, thing = draw.choice(subjects), self._thing(draw.random() < 0.3)
        if draw.random() < 0.5:
            aside = draw.choice(_ASIDES).format(thing)
            return _edited(example, [(mark.stop, mark.stop, aside)])
        joint = draw.choice((" and ", " and the ", ", ", ", the ", " & "))
        longer = _edited(example, [(mark.stop, mark.stop, joint + thing)])
        start = mark.stop + len(joint)
        return longer._replace(
            marks=[*longer.marks, mark._replace(start=start, stop=start + len(thing))]
        )

    def _joined(self, first: Sentence, second: Sentence) -> Sentence:
        differ = first.tone * second.tone < 0
        head = first.text.rstrip(".!") + self._draw.choice(_CONTRASTS if differ else _JOINS)
        group = 1 + max((mark.group for mark in first.marks), default=0)
        marks = first.marks + [
            Mark(mark.kind, mark.start + len(head), mark.stop + len(head), mark.group + group)
            for mark in second.marks
        ]
        tones = [tone for tone in (first.tone, second.tone, second.tone) if tone]
        text = head + second.text[:1].lower() + second.text[1:]
        return Sentence(text, marks, sum(tones) / max(len(tones), 1))

    def _untidy(self, example: Sentence) -> Sentence:
        """As typed in haste or as spoken."""
        draw, text = self._draw, example.text
        changes = []
        is_spoken = draw.random() < 0.2
        if is_spoken or draw.random() < 0.1:
            changes += [
                (m.start(), m.end(), "") for m in re.finditer(r"[,.!;:]|(?<=\w)'(?=\w)", text)
            ]
        elif draw.random() < 0.3:
            changes += [(m.start(), m.end(), "") for m in re.finditer(r"[.!]+$", text)]
        if is_spoken:
            changes.append((0, 0, f"{draw.choice(_OPENINGS)} " if draw.random() < 0.5 else ""))
            gaps = (m.end() for m in re.finditer(" ", text) if draw.random() < 0.04)
            changes += [(gap, gap, f"{draw.choice(_FILLERS)} ") for gap in gaps]
        for word in _WORD.finditer(text):
            if len(word[0]) > 5 and draw.random() < 0.015:
                slip = draw.randrange(word.start() + 2, word.end() - 1)
                changes.append((slip, slip + 1, draw.choice(("", text[slip] * 2, "e"))))
        example = _edited(example, changes)
        if is_spoken or draw.random() < 0.1:
            return example._replace(text=example.text.lower())
        return example._replace(text=example.text.upper()) if draw.random() < 0.02 else example


class Substitutes:
    """For each noun, verb, adjective and adverb, others that could stand in its place."""

    def __init__(
        self, tokens: Tokens, words: Sequence[str], vectors: Floats, stoplist: set[str]
    ) -> None:
        counts: dict[tuple[str, str], int] = defaultdict(int)
        for pair in zip(tokens.word.tolist(), tokens.pos.map(without_ditto).tolist()):
            counts[pair] += 1
        commonest = dict(sorted(counts, key=counts.__getitem__))
        self.class_of = {
            word: commonest[word]
            for word in words
            if commonest.get(word) in _OPEN_CLASSES and word not in stoplist
        }
        self.of_class: dict[str, list[str]] = defaultdict(list)
        for word, tag in self.class_of.items():
            self.of_class[tag].append(word)
        row_of = {word: row for row, word in enumerate(words)}
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        self.near: dict[str, list[str]] = {}
        for own in self.of_class.values():
            rows, count = unit[[row_of[word] for word in own]], min(_NEIGHBOURS, len(own) - 1)
            nearest = np.argpartition(-(rows @ rows.T), count, axis=1)[:, : count + 1]
            self.near.update(zip(own, ([own[n] for n in some] for some in nearest.tolist())))


def _edited(example: Sentence, changes: list[tuple[int, int, str]]) -> Sentence:
    """With some stretches of characters replaced, and the marks moved to match."""
    changes = sorted(changes)
    text = example.text
    for start, stop, new in reversed(changes):
        text = text[:start] + new + text[stop:]

    def moved(place: int, is_start: bool) -> int:
        earlier = (c for c in changes if c[0] < place or (is_start and c[1] == place))
        return place + sum(len(new) - (stop - start) for start, stop, new in earlier)

    marks = [
        m._replace(start=moved(m.start, True), stop=moved(m.stop, False)) for m in example.marks
    ]
    return Sentence(text, marks, example.tone)
