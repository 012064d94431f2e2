"""The table of a project's passages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints, Mask, mask_of, ranges, run_owners, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus import wording
from acamrit_tui.semstat.corpus.answers import prompt_text, talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, HIDE
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.passages import identifiers
from acamrit_tui.semstat.corpus.passages.cutting import cut
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.corpus.wording import Hashes, fingerprints, hashes_of, mixed

SHAPED_BY = (HIDE, BOUNDS)  # the decisions that renumber passages: give them to `corpus.cached`


def passages_of(corpus: Corpus) -> Passages:
    return corpus.cached("passages", lambda: Passages(corpus), lasting=True, decisions=SHAPED_BY)


class Passages:
    """A project's passages in the order of the text, as columns. Interviewers have none.

    A passage is known by its number, which holds until text is hidden or a passage is stretched,
    and by its ID, which holds for as long as its words, question, speaker and file do.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._text, self._talk = corpus, corpus.text, talk_of(corpus)
        spans = cut(corpus)
        self.starts, self.stops = spans.starts, spans.stops  # a listener's turns may lie between
        self.turn = self._text.turn_of(self.starts)  # the one that it starts in
        self.speaker = self._text.turn_speakers[self.turn]  # a row of `text.speakers`
        self.person = corpus.people.of_speaker[self.speaker]  # a place in `people.all`
        self.answer = self._talk.answer_of[self.turn]  # the passages of one answer share it

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def question(self) -> Ints:
        """Each passage's question, from 1, or 0 for none."""
        return questions_of(self._corpus).of_answer[self.answer]

    def in_scope(self, scope: Scope) -> Mask:
        """For each passage, whether it is counted."""
        return scope.of_turns(self._corpus, self.turn)

    def people_in(self, numbers: Ints | Mask) -> int:
        """How many people some passages come from."""
        return int(np.count_nonzero(np.bincount(self.person[numbers])))

    def rows(self, numbers: Ints) -> tuple[Ints, Ints]:
        """The speakers' own tokens in some passages, and each one's place in `numbers`."""
        places, spans = self._spans(numbers)
        lengths = spans.stops - spans.starts
        return ranges(spans.starts, lengths), np.repeat(places, lengths)

    def _spans(self, numbers: Ints) -> tuple[Ints, Hits]:
        """Each part of a turn that is in one of some passages, and its place in `numbers`."""
        edges, first = self._text.turn_starts, self.turn[numbers]
        counts = self._text.turn_of(self.stops[numbers] - 1) - first + 1
        turns = ranges(first, counts)
        heard = self._talk.heard[turns]
        turns, places = turns[heard], run_owners(counts)[heard]
        starts = np.maximum(edges[turns], self.starts[numbers][places])
        return places, Hits(starts, np.minimum(edges[turns + 1], self.stops[numbers][places]))

    def of_tokens(self, rows: Ints) -> Ints:
        """Each token's passage, or -1 for an interviewer's, a listener's or a hidden one."""
        numbers = self.starts.searchsorted(rows, "right") - 1
        if not len(self):
            return numbers
        inside = rows < self.stops[numbers]
        return np.where(inside & self._talk.heard[self._text.turn_of(rows)], numbers, -1)

    def of_hits(self, hits: Hits) -> Ints:
        """The passages in which some hits start, in order and once each."""
        numbers = self.of_tokens(hits.starts)
        return np.flatnonzero(mask_of(numbers[numbers >= 0], len(self)))

    def overlapping(self, starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
        """The passages that some stretches of tokens stand for, as a decision's do.

        Returns pairs: a stretch's place, and a passage. A stretch stands for each passage that
        it covers half of, and for the one that holds most of it.
        """
        first = self.stops.searchsorted(starts, "right")
        counts = np.maximum(self.starts.searchsorted(stops) - first, 0)
        places, numbers = run_owners(counts), ranges(first, counts)
        own = Hits(self.starts, self.stops)[numbers]
        shared = np.minimum(stops[places], own.stops) - np.maximum(starts[places], own.starts)
        shorter = np.minimum((stops - starts)[places], own.stops - own.starts)
        kept = 2 * shared >= shorter
        return places[kept], numbers[kept]

    def text(self, number: int) -> str:
        """The source's own words, on one line."""
        start, stop = int(self.starts[number]), int(self.stops[number])
        return wording.spoken(self._text, start, stop, self._talk.heard)

    def gaps_and_forms(self, number: int) -> list[str]:
        """The same text in pieces: what is before each of its `rows`, the token, and the tail."""
        text, rows = self._text, self.rows(np.array([number]))[0]
        turns, gaps = text.turn_of(rows), text.tokens.gap[rows].tolist()
        for place in np.flatnonzero(np.diff(turns)).tolist():
            gaps[place + 1] = f"{text.turns.tail.at(turns[place])} {gaps[place + 1]}"
        ends_turn = rows[-1] + 1 == text.turn_starts[turns[-1] + 1]
        tail = text.turns.tail.at(turns[-1]).rstrip() if ends_turn else ""
        pieces = [*chain.from_iterable(zip(gaps, text.tokens.form[rows].tolist())), tail]
        return [re.sub(r"\s+", " ", piece) for piece in (pieces[0].lstrip(), *pieces[1:])]

    def asked(self, number: int) -> str:
        """All that the interviewer said to get this passage's answer, less any hidden text."""
        prompt = self._talk.prompt_of[self.answer[number]]
        return prompt_text(self._corpus, prompt) if prompt >= 0 else ""

    def id(self, number: int) -> str:
        return self.ids(np.array([number]))[0]

    def ids(self, numbers: Ints) -> list[str]:
        return identifiers.spelled(self._keys_of(numbers))

    def find(self, passage_id: str) -> int:
        """The number of the passage with an ID, or a UsageError."""
        [number] = self.find_all([passage_id]).tolist()
        if number < 0:
            raise UsageError(no_such_passage(passage_id))
        return int(number)

    def find_all(self, passage_ids: Sequence[str]) -> Ints:
        """The number of each ID's passage, or -1."""
        wanted = Labels.of(passage_ids).lookup(identifiers.key_of, np.int64)
        order, keys = self._by_key
        first, stop = keys.searchsorted(wanted), keys.searchsorted(wanted, "right")
        return np.where(stop - first == 1, np.r_[order, -1][first], -1)

    @cached_property
    def _by_key(self) -> tuple[Ints, Ints]:
        keys = self._keys_of(np.arange(len(self)))
        order = np.argsort(keys)
        return order, keys[order]

    @cached_property
    def _keys(self) -> Ints:
        """What each ID spells; -1 until it is first wanted."""
        return np.full(len(self), -1, np.int64)

    def _keys_of(self, numbers: Ints) -> Ints:
        new = numbers[self._keys[numbers] < 0]
        if len(new):
            speakers = mask_of(self.speaker[new], len(self._text.speakers))
            own = np.flatnonzero(speakers[self.speaker])
            self._keys[own] = identifiers.shortened(_told_apart(self._hashes(own)))
        return self._keys[numbers]

    def _hashes(self, numbers: Ints) -> Hashes:
        """A hash of each passage's words, its prompt's first turn, its speaker and its file."""
        text, speakers = self._text, self.speaker[numbers]
        places, spans = self._spans(numbers)
        lengths = spans.stops - spans.starts
        words = text.tokens.word[ranges(spans.starts, lengths)]
        hashes = fingerprints(words, np.bincount(places, lengths, len(numbers)).astype(np.int64))
        prompts = self._talk.prompt_of[self.answer[numbers]]
        asked = prompts >= 0
        turns, places = np.unique(self._talk.prompts.first[prompts[asked]], return_inverse=True)
        hashes[asked] = mixed(hashes[asked], wording.turn_fingerprints(text, turns)[places])
        files = text.documents.name[text.owners("speakers")[speakers]]
        return mixed(mixed(hashes, hashes_of(text.speakers.label[speakers])), hashes_of(files))


def _told_apart(hashes: Hashes) -> Hashes:
    """Where someone says the same thing twice, each gets its place among them and their number.

    If one is then deleted, the others' IDs change: none passes to another passage.
    """
    order = np.argsort(hashes, kind="stable")
    sizes = np.diff(np.flatnonzero(starts_run(hashes[order])), append=len(hashes))
    places = ranges(np.zeros_like(sizes), sizes)
    distinct = np.empty_like(hashes)
    distinct[order] = mixed(mixed(hashes[order], places), np.repeat(sizes, sizes))
    return distinct


def no_such_passage(passage_id: str) -> str:
    return (
        f"no passage has the ID {passage_id!r}. An ID changes when its words do; "
        "`acamrit-tui passages` lists them as they are now"
    )
