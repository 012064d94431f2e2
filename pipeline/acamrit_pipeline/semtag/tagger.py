"""The order of work: look words up, find idioms, apply rules, then choose among what is left."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from acamrit_pipeline.columns import Ints, Labels, Mask, combine
from acamrit_pipeline.patterns import Matches, Stream
from acamrit_pipeline.semtag import idioms, rules, senses, tagset
from acamrit_pipeline.semtag.candidates import Candidates, sense_list
from acamrit_pipeline.semtag.classes import FIELD_MARK
from acamrit_pipeline.semtag.context import Context
from acamrit_pipeline.semtag.dictionary import Reading, key_of
from acamrit_pipeline.semtag.lexicon import Lexicon
from acamrit_pipeline.semtag.methods import CONFIDENCES, LABELS, Method
from acamrit_pipeline.semtag.templates import marked_rows
from acamrit_pipeline.text import SENTENCE, Tokens

_FRAGMENT = Reading("Z9", Method.WORD_FORM)
_MOVABLE = (Method.LIKELIHOOD, Method.PROJECT)  # an idiom or a guess keeps its own method
_REPEAT_WINDOW = 6


def tag(tokens: Tokens, lexicon: Lexicon) -> None:
    """Assign `sem`, `sem_others`, `sem_confidence`, `sem_method`, `idiom` and `idiom_name`."""
    batch = Batch(tokens, lexicon)
    candidates = batch.candidates()
    sense, share = candidates.starts[candidates.list], candidates.likelihoods[candidates.list]
    method = candidates.method.copy()
    is_ambiguous = candidates.counts[candidates.list] > 1
    confidence = np.array(CONFIDENCES, np.float32)[method]
    method[is_ambiguous & (method <= Method.PART_OF_SPEECH)] = Method.LIKELIHOOD
    rows = batch.undecided(candidates)
    if len(rows):
        choice = lexicon.chooser.choose(Context(tokens, candidates, rows))
        sense[rows], share[rows] = choice.sense, choice.share
        moved = (choice.method != Method.LIKELIHOOD) & np.isin(method[rows], _MOVABLE)
        method[rows[moved]] = choice.method[moved]
    leader = batch.leader
    tokens.sem = candidates.tags[sense[leader]]
    tokens.sem_others = _others(candidates, sense[leader], batch)
    tokens.sem_confidence = (confidence * share)[leader].round().astype(np.uint8)
    tokens.sem_method = Labels(method[leader], list(LABELS))
    tokens.idiom, tokens.idiom_name = batch.idiom, batch.idiom_name


class Batch:
    """Tokens with their readings, once idioms and rules have had their say.

    A token takes its tag from its `leader`: itself, its idiom's first word, or for an abandoned
    repeat, the word as finally said.
    """

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self.tokens, self.lexicon = tokens, lexicon
        self.rows, self.leader = np.arange(len(tokens)), np.arange(len(tokens))
        stream = Stream(
            tokens.word,
            tokens.boundary,
            pos=tokens.pos,
            lemma=tokens.lemma,
            form=tokens.form,
            phrase=tokens.phrase,
            rows=np.flatnonzero(~tokens.disfluent),
        )
        tags = stream.tags.tolist()
        self.readings = [
            *map(lexicon.dictionary.reading, stream.forms, stream.words, stream.lemmas, tags)
        ]
        self.word_senses = Labels.of([reading.senses for reading in self.readings])
        self.word_reading = stream.row_kinds
        self.reading = stream.row_kinds.copy()
        self._is_project = np.array([r.method is Method.PROJECT for r in self.readings], np.bool_)
        stream.tags = _with_fields(stream.tags, self.readings, lexicon.built_in.rules["fields"])

        idiom_matches, rule_matches = lexicon.built_in.find(stream)
        matched = [(lexicon.built_in.idioms, idiom_matches)]
        if lexicon.project:
            matched.append((lexicon.project.idioms, lexicon.project.find(stream)[0]))
        marked = marked_rows(
            rule_matches.rows, lexicon.built_in.rules["marked"][rule_matches.template]
        )
        is_literal = lexicon.built_in.rules["is_literal"][rule_matches.template]
        self._apply_rules(Matches(rule_matches.template[~is_literal], marked[~is_literal]))
        found = self._plausible(idioms.gather(matched), marked[is_literal])
        self._apply_idioms(idioms.settle(found, len(tokens)))
        self._follow_repeats()

    def candidates(self) -> Candidates:
        return Candidates(self.readings, self.reading)

    def undecided(self, candidates: Candidates) -> Ints:
        """The rows at which there is a choice for context to make."""
        is_ambiguous = candidates.counts[candidates.list] > 1
        return np.flatnonzero(is_ambiguous & (candidates.key != 0) & (self.leader == self.rows))

    def _add_readings(self, readings: list[Reading]) -> Ints:
        self.readings += readings
        return np.arange(len(self.readings) - len(readings), len(self.readings))

    def _apply_rules(self, matches: Matches) -> None:
        table = self.lexicon.built_in.rules
        rows, numbers = rules.first_rules(*matches, len(self.rows))
        own = self.word_reading[rows]
        pairs, pair_of_row = np.unique(own * len(table["tags"]) + numbers, return_inverse=True)
        ruled = [
            _ruled(self.readings[reading], table["tags"][number], int(table["methods"][number]))
            for reading, number in (divmod(pair, len(table["tags"])) for pair in pairs.tolist())
        ]
        self.reading[rows] = self._add_readings(ruled)[pair_of_row]

    def _plausible(self, found: idioms.Found, literal: Ints) -> idioms.Found:
        """Without literal uses, and without our compounds where the project has every word."""
        size = len(self.rows)
        (first, last), (literal_first, literal_last) = found.bounds(), idioms.bounds(literal)
        spans = first.astype(np.int64) * size + last
        wanted = ~np.isin(spans, literal_first.astype(np.int64) * size + literal_last)
        if self._is_project.any():
            is_compound_word = self.tokens.pos.test(lambda tag: tag[:1] in "NJ")[found.rows]
            gives_way = self._is_project[self.word_reading[found.rows]]
            gives_way &= is_compound_word | (found.origin == idioms.DERIVED)[:, None]
            wanted &= (found.origin == idioms.PROJECT) | ~(gives_way | (found.rows < 0)).all(axis=1)
        return found.take(wanted)

    def _apply_idioms(self, found: idioms.Found) -> None:
        first, last = found.bounds()
        own = self.word_senses[self.word_reading[found.default_row]]
        own.assign(found.default_row < 0, "")
        origins = Labels((found.origin == idioms.PROJECT).view(np.uint8), ["ours", "project"])
        examples, kinds = combine([found.names, found.senses, own, origins])
        columns = (
            column[examples].tolist() for column in (found.names, found.senses, own, origins)
        )
        self.reading[first] = self._add_readings([*map(_idiom_reading, *columns)])[kinds]
        match, item = np.nonzero(found.rows >= 0)
        members = found.rows[match, item]
        self.leader[members] = first[match]
        self.reading[members] = self.reading[first[match]]
        self.idiom = np.zeros(len(self.rows), np.uint8)
        self.idiom[members] = 1 + members - first[match]
        self.idiom[first[first == last]] = 0  # one word in brackets is a rule, not an idiom
        self.idiom_name = Labels.constant("", len(self.rows))
        self.idiom_name.assign(first[first < last], found.names[first < last])

    def _follow_repeats(self) -> None:
        """In "I have I have seen", the first "have" is an auxiliary too; "th-" is thrown away."""
        tokens = self.tokens
        rows = np.flatnonzero(tokens.disfluent)
        is_cut = tokens.word[rows].compact().test(lambda word: word[-1:] == "-" and word[0] != "-")
        self.reading[rows[is_cut]] = self._add_readings([_FRAGMENT])[0]
        for step in range(1, _REPEAT_WINDOW + 1):
            rows = rows[rows + step < len(tokens)]
            rows = rows[tokens.boundary[rows + step] < SENTENCE]
            said: Mask = tokens.word.codes[rows] == tokens.word.codes[rows + step]
            said &= ~tokens.disfluent[rows + step]
            self.leader[rows[said]] = self.leader[rows[said] + step]
            rows = rows[~said]


def _with_fields(tags: Labels, readings: list[Reading], tested: list[str]) -> Labels:
    """Each C7 tag, followed by those of the word's semantic codes that some rule tests."""
    wanted = frozenset(tested)
    fields = Labels.of([_tested_codes(r.senses, r.method is Method.NAME, wanted) for r in readings])
    examples, kinds = combine([tags, fields])
    return Labels(kinds, [*map(str.__add__, tags[examples].tolist(), fields[examples].tolist())])


@lru_cache(maxsize=1 << 17)
def _tested_codes(listed: str, is_guessed_name: bool, tested: frozenset[str]) -> str:
    """The first sense's code; S2 for any person; for a name that no lexicon has, "word" if it
    is also an ordinary word and "name" if not."""
    first = listed.partition(" ")[0]
    codes = [part.code for part in tagset.parse(first).parts] if first else [""]
    names = {codes[0], *(code[:2] for code in codes if code.startswith("S2"))}
    if is_guessed_name and codes[0] != "Z2":
        names.add("name" if codes[0] in ("Z1", "Z3") else "word")
    return "".join(f" {FIELD_MARK}{name}" for name in sorted(names) if FIELD_MARK + name in tested)


def _ruled(own: Reading, tag: str, method: int) -> Reading:
    """A word's reading after a rule. A project's entry lets it choose only among its own senses."""
    if tag == rules.KEEP or not own.senses:
        return own
    if own.method is Method.PROJECT and method != Method.AUXILIARY_RULE:
        tag = senses.matching(own.senses, senses.first(tag)) if " " in own.senses else ""
    return Reading(tag, Method(method)) if tag else own


@lru_cache(maxsize=1 << 15)
def _idiom_reading(name: str, tags: str, own: str, origin: str) -> Reading:
    method = Method.PROJECT if origin == "project" else Method.IDIOM
    tags = senses.from_default(tags, senses.first(own))
    return Reading(tags, method, 0 if tagset.is_grammatical(senses.first(tags)) else key_of(name))


def _others(candidates: Candidates, sense: Ints, batch: Batch) -> Labels:
    """The rest of each token's list, and then its senses as a single word."""
    lists = np.repeat(np.arange(len(candidates.counts)), candidates.counts)
    own = candidates.list_of_reading[batch.word_reading]
    examples, kinds = _pairs(sense, own, lists[sense] == own)
    chosen, texts = sense[examples], np.array(candidates.texts, object)
    rests = map(_rest, candidates.tags[chosen].tolist(), texts[lists[chosen]], texts[own[examples]])
    return Labels.of(list(rests))[kinds]


def _pairs(first: Ints, second: Ints, is_implied: Mask) -> tuple[Ints, Ints]:
    """Number distinct pairs as `combine` does, given where the first implies the second."""
    keys, limit = first.copy(), int(first.max(initial=0)) + 1
    rows = np.flatnonzero(~is_implied)
    distinct, numbers = np.unique(second[rows] * limit + first[rows], return_inverse=True)
    keys[rows] = limit + numbers
    return combine([Labels(keys, [""] * (limit + len(distinct)))])


@lru_cache(maxsize=1 << 16)
def _rest(chosen: str, listed: str, own: str) -> str:
    tags = dict.fromkeys(sense_list(listed).tags + sense_list(own).tags)
    return " ".join(tag for tag in tags if tag not in (chosen, "", tagset.UNKNOWN))
