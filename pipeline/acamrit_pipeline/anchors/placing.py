"""One pass of placing anchors: their files, then their speakers, then their tokens."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from acamrit_pipeline.anchors import contexts
from acamrit_pipeline.anchors.mended import Words
from acamrit_pipeline.anchors.places import (
    FILE_GONE,
    GONE,
    IN_DOUBT,
    NOT_READ,
    SPEAKER_GONE,
    TEXT_CHANGED,
    Anchor,
    Source,
    Voice,
)
from acamrit_pipeline.anchors.rosters import Roster, is_row_number
from acamrit_pipeline.anchors.searching import Search
from acamrit_pipeline.anchors.sources import Sources
from acamrit_pipeline.anchors.speech import Speech
from acamrit_pipeline.anchors.voices import Follower


class Placing:
    """Some anchors that are being placed: `add` those of each source, and then `finish`."""

    def __init__(
        self,
        speech: Speech,
        sources: Sources,
        anchors: Sequence[Anchor],
        purposes: Sequence[Hashable],
    ) -> None:
        self._purposes = purposes
        self._work: dict[int, Hashable] = {}  # by speaker of the source in hand
        self._speech, self._sources, self._anchors = speech, sources, anchors
        self._rows = [TEXT_CHANGED] * len(anchors)
        self.moved: list[int] = []  # the anchors that are not simply where they were
        self._speakers: dict[int, int] = {}  # by anchor, for those whose token is yet to be found
        self._unchanged: set[Voice] = set()  # those who say just what they did
        self._searches: list[tuple[Source, int, list[int]]] = []  # with a document, and anchors
        self._followers: dict[tuple[Source, int], Follower] = {}

    def add(self, source: Source, numbers: list[int]) -> None:
        document = self._sources.find(source)
        numbers = [n for n in numbers if not self._is_where_it_was(n, document)]
        if not numbers:
            return
        self.moved += numbers
        work: dict[Voice, list[Hashable]] = defaultdict(list)
        for number in numbers:
            anchor = self._anchors[number]
            work[anchor.voice].append((self._purposes[number], anchor.edge, anchor.near))
        voices, self._work = list(work), {voice.number: tuple(own) for voice, own in work.items()}
        if roster := Roster.read(source.roster, source.speakers):
            document, speakers = self._by_roster(voices, roster, document)
        elif (document := self._by_sample(source, document)) >= 0:
            speakers = self._by_label(voices, document)
        else:
            may_have_moved = document == FILE_GONE and self._sources.is_half_there(source)
            speakers = dict.fromkeys(voices, IN_DOUBT if may_have_moved else document)
        for number in numbers:
            if (speaker := speakers[self._anchors[number].voice]) >= 0:
                self._speakers[number] = speaker
            else:
                self._rows[number] = speaker
        if document >= 0:
            self._searches.append((source, document, numbers))

    def finish(self) -> list[int]:
        """A row, or one of REASONS, for each anchor."""
        with_speaker = set(self._speakers)
        self._find_tokens()
        for source, document, numbers in self._searches:
            self._search(source, document, numbers, with_speaker)
        self._find_tokens()
        return self._rows

    def _is_where_it_was(self, number: int, document: int) -> bool:
        """In a file that is the same, and is read the same, place an anchor by its number."""
        anchor, text = self._anchors[number], self._speech.text
        source = anchor.voice.source
        if document < 0 or not self._sources.has_same_bytes(source, document):
            return False
        row = int(self._speech.wording.edges[document]) + anchor.token
        if text.documents.tokens[document] != source.tokens:
            return False
        if text.tokens.at(row).word != anchor.word:
            return False
        self._rows[number] = row
        return True

    def _lookalikes(self, source: Source, document: int) -> list[int]:
        """Other files that it may be, unless it is clearly this one."""
        is_clear = document == NOT_READ or (
            document >= 0 and self._sources.resembles(source, document)
        )
        return [] if is_clear else self._sources.lookalikes(source)

    def _by_sample(self, source: Source, document: int) -> int:
        """With no respondent's words to go by, a file is known by its sample alone."""
        others = self._lookalikes(source, document)
        return others[0] if len(others) == 1 else document

    def _by_roster(
        self, voices: list[Voice], roster: Roster, document: int
    ) -> tuple[int, dict[Voice, int]]:
        """The file's document, and each voice's speaker; or for either, one of REASONS."""
        source = voices[0].source
        # The same questions are put in every file, so an interviewer cannot be followed alone.
        respondents = [voice for voice in voices if not roster.asks(voice.number)]
        if not respondents:
            document = self._by_sample(source, document)
        speakers = {voice: self._follow(voice, roster, document) for voice in voices}
        others = self._lookalikes(source, document) if respondents else []
        strays = {
            voice: self._stray(voice, roster, document, others)
            for voice in respondents
            if speakers[voice] in GONE or (others and voice not in self._unchanged)
        }
        homes = {int(self._speech.documents[n]) for n in strays.values() if n >= 0}
        if len(homes) == 1 and (document < 0 or others):
            (document,) = homes
            return document, {voice: self._follow(voice, roster, document) for voice in voices}
        found = {v: n for v, n in strays.items() if n >= 0 or (n == IN_DOUBT and speakers[v] < 0)}
        return document, speakers | found

    def _follower(self, source: Source, roster: Roster, document: int) -> Follower:
        if (source, document) not in self._followers:
            is_survey = self._sources.is_survey(document)
            follower = Follower(self._speech, roster, document, is_survey=is_survey)
            follower.share_out(self._work)
            self._followers[source, document] = follower
        return self._followers[source, document]

    def _follow(self, voice: Voice, roster: Roster, document: int) -> int:
        if document < 0:
            return document
        follower = self._follower(voice.source, roster, document)
        if follower.is_unchanged(voice):
            self._unchanged.add(voice)
        return follower.follow(voice)

    def _stray(self, voice: Voice, roster: Roster, home: int, lookalikes: list[int]) -> int:
        """The speaker of another file that a voice is, or one of REASONS."""
        documents = {*lookalikes, *self._sources.likely_homes(voice)} - {home}
        followers = (self._follower(voice.source, roster, document) for document in documents)
        found = [own.follow_from_elsewhere(voice, has_moved=home < 0) for own in followers]
        speakers = [speaker for speaker in found if speaker >= 0]
        if len(speakers) == 1:
            return speakers[0]
        return SPEAKER_GONE if set(found) <= {SPEAKER_GONE} else IN_DOUBT

    def _by_label(self, voices: list[Voice], document: int) -> dict[Voice, int]:
        """With no roster: the speaker with the label or, if labels have changed, in its place."""
        source, own = voices[0].source, self._speech.speakers(document)
        labels = self._speech.text.speakers.label[own.start : own.stop].tolist()
        by_label = dict(zip(labels, own))
        if not self._sources.has_same_bytes(source, document):
            by_label = {label: n for label, n in by_label.items() if not is_row_number(label)}
        keeps_order = len(own) == source.speakers and not self._sources.is_survey(document)
        return {
            voice: by_label.get(voice.label, own[voice.number] if keeps_order else SPEAKER_GONE)
            for voice in voices
        }

    def _find_tokens(self) -> None:
        """Among their speakers' words: as they were, or else mended."""
        sought, self._speakers = self._speakers, {}
        if not sought:
            return
        known = [contexts.read(self._anchors[number].context) for number in sought]
        unchanged = [self._anchors[number].voice in self._unchanged for number in sought]
        found = self._speech.wording.find(known, np.array([*sought.values()]), unchanged)
        missed = defaultdict(list)
        for (number, speaker), context, row in zip(sought.items(), known, found):
            self._rows[number] = TEXT_CHANGED if row is None else row
            if row is None:
                missed[speaker].append((number, context))
        for speaker, own in missed.items():
            words, rows = Words(self._speech.words(speaker)), self._speech.rows(speaker)
            for number, context in own:
                if (place := words.find(self._anchors[number], context)) is not None:
                    self._rows[number] = int(rows[place])

    def _search(self, source: Source, document: int, numbers: list[int], led: set[int]) -> None:
        """Look in the whole file for what is left. The anchors `led` had a speaker."""
        is_same = self._sources.has_same_bytes(source, document)
        is_survey = self._sources.is_survey(document)
        search = Search(self._speech, source, document, is_same=is_same)
        left = [number for number in numbers if self._rows[number] < 0]
        for number in left:
            anchor = self._anchors[number]
            if is_same or (is_survey and not source.roster):
                row = search.find(anchor)
                if row >= 0 or number not in led:
                    self._rows[number] = row
            elif not is_survey and not (source.roster and number in led):
                found = search.between_same_sides(anchor)
                self._rows[number] = self._rows[number] if found is None else found
        if not source.roster:
            self._follow_found([number for number in left if number not in led])

    def _follow_found(self, numbers: list[int]) -> None:
        """Where some of a voice's anchors were found with one speaker, look there for the rest."""
        by_voice = defaultdict(list)
        for number in numbers:
            by_voice[self._anchors[number].voice].append(number)
        for own in by_voice.values():
            rows = np.array([self._rows[number] for number in own])
            speakers = set(self._speech.speaker_at(rows[rows >= 0]).tolist())
            if len(speakers) == 1:
                self._speakers |= {n: min(speakers) for n in own if self._rows[n] < 0}
