"""A batch of tokens with their readings, once idioms and rules have had their say."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from acamrit_pipeline.stages.patterns import Matches, Stream
from acamrit_pipeline.stages.semtag import idioms, named, rules
from acamrit_pipeline.stages.semtag.dictionary import Reading
from acamrit_pipeline.stages.semtag.lexicon import Lexicon
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.stages.semtag.readings import Candidates
from acamrit_pipeline.stages.semtag.templates import marked_rows, marked_words
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import SENTENCE, Tokens

_FRAGMENT = Reading("Z9", Method.WORD_FORM)
_REPEAT_WINDOW = 6


class Batch:
    """Tokens with their readings, once idioms and rules have had their say.

    `reading` numbers each token's reading, and `word_reading` the one that it had alone.

    A token takes its tag from its `leader`: itself, its idiom's first word, or for an abandoned
    repeat, the word as finally said.
    """

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self.tokens, self.lexicon, self.readings = tokens, lexicon, lexicon.readings
        self.rows, self.leader = np.arange(len(tokens)), np.arange(len(tokens))
        stream = self._look_up()
        self.reading = self.word_reading.copy()
        self._mend_guesses()
        idiom_matches, (numbers, rows) = lexicon.built_in.find(stream)
        matched = [(lexicon.built_in.idioms, idiom_matches)]
        if lexicon.project:
            matched.append((lexicon.project.idioms, lexicon.project.find(stream)[0]))
        marked = marked_rows(rows, lexicon.built_in.rules["marked"][numbers])
        is_literal = lexicon.built_in.rules["is_literal"][numbers]
        self._apply_rules(Matches(numbers, marked).where(~is_literal))
        found = self._plausible(idioms.gather(matched), marked[is_literal])
        self._apply_idioms(idioms.settle(self._with_names(found), len(tokens)))
        self._follow_repeats()

    def _look_up(self) -> Stream:
        """Read each kind of word, and give the matcher its fields along with its C7 tag."""
        tokens = self.tokens
        stream = Stream(
            tokens.word,
            tokens.boundary,
            pos=tokens.pos,
            lemma=tokens.lemma,
            form=tokens.form,
            phrase=tokens.phrase,
            rows=np.flatnonzero(~tokens.disfluent),
        )
        columns = stream.forms, stream.words, stream.lemmas, stream.tags.tolist()
        numbers = np.fromiter(map(self.readings.of_word, *columns), np.intp)
        self.word_reading = numbers.take(stream.row_kinds)
        labels = stream.tags, self.readings.fields(numbers)
        examples, kinds = combine(labels)
        stream.tags = Labels(kinds, [*map(str.__add__, *(x[examples].tolist() for x in labels))])
        return stream

    def candidates(self) -> Candidates:
        return Candidates(self.readings, self.reading)

    def undecided(self, candidates: Candidates) -> Ints:
        """The rows at which there is a choice for context to make."""
        is_open = candidates.is_ambiguous & (candidates.key != 0)
        return np.flatnonzero(is_open & (self.leader == self.rows))

    def _numbers(self, readings: Iterable[Reading]) -> Ints:
        return np.fromiter(map(self.readings.number, readings), np.intp)

    def _mend_guesses(self) -> None:
        rows = np.flatnonzero(self.tokens.name.test(bool))
        own = (self.readings.all[number] for number in self.reading[rows].tolist())
        self.reading[rows] = self._numbers(map(named.mended, own, self.tokens.name[rows].tolist()))

    def _with_names(self, found: idioms.Found) -> idioms.Found:
        """A name outranks an idiom of the same words, unless that is a listed name."""
        names = named.runs(self.tokens, self.readings.all, self.word_reading)
        listed = found.spans()[found.senses.test(lambda tags: tags.startswith(named.NAME_CODES))]
        return idioms.joined(found, names.take(np.flatnonzero(~np.isin(names.spans(), listed))))

    def _apply_rules(self, matches: Matches) -> None:
        tags, methods = self.lexicon.built_in.rules["tags"], self.lexicon.built_in.rules["methods"]
        rows, numbers = rules.first_rules(*matches, len(self.rows))
        pairs, kinds = np.unique(self.reading[rows] * len(tags) + numbers, return_inverse=True)
        self.reading[rows] = self._numbers(
            rules.ruled(self.readings.all[own], tags[rule], methods[rule])
            for own, rule in (divmod(pair, len(tags)) for pair in pairs.tolist())
        )[kinds]

    def _plausible(self, found: idioms.Found, literal: Ints) -> idioms.Found:
        """Without literal uses, and without our compounds where the project has every word."""
        wanted = ~np.isin(found.spans(), idioms.spans(literal))
        is_project = np.array(self.readings.methods) == Method.PROJECT
        if is_project.any():
            ours = np.flatnonzero(~found.is_loaded())
            items = found.rows[ours].T.copy()
            is_compound_word = self.tokens.pos.test(lambda tag: tag[:1] in "NJ")[items]
            gives_way = is_project[self.word_reading][items]
            gives_way &= is_compound_word | (found.origin[ours] == idioms.DERIVED)
            wanted[ours] &= ~(gives_way | (items < 0)).all(axis=0)
        return found.take(np.flatnonzero(wanted))

    def _apply_idioms(self, found: idioms.Found) -> None:
        first, last = found.bounds()
        own = np.where(found.default_row < 0, -1, self.word_reading[found.default_row])
        keys = (own * len(found.names.table) + found.names.codes) * len(found.senses.table)
        keys = (keys + found.senses.codes) * len(idioms.ORIGINS) + found.origin
        _, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
        defaults = [self.readings.all[n].senses if n >= 0 else "" for n in own[examples].tolist()]
        names, tags, whose = (
            c[examples].tolist() for c in (found.names, found.senses, found.origin)
        )
        numbers = self._numbers(map(idioms.reading, names, tags, defaults, whose))
        self.reading[first] = self._narrowed(numbers[kinds], first, last)
        match, members = marked_words(found.rows)
        self.leader[members] = first[match]
        self.reading[members] = self.reading[first[match]]
        self.idiom = np.zeros(len(self.rows), np.uint8)
        self.idiom[members] = 1 + members - first[match]
        self.idiom[first[first == last]] = 0  # one word in brackets is a rule, not an idiom
        self.idiom_name = Labels.constant("", len(self.rows))
        self.idiom_name.assign(first[first < last], found.names[first < last])

    def _narrowed(self, readings: Ints, first: Ints, last: Ints) -> Ints:
        """A rule that marks both ends of an idiom chooses among its senses: "prices went up"."""
        ruled = self.reading[first]
        is_marked = (ruled == self.reading[last]) & (ruled != self.word_reading[first])
        for match in np.flatnonzero(is_marked & (first < last)).tolist():
            idiom, rule = self.readings.all[readings[match]], self.readings.all[ruled[match]]
            if rule.method is Method.CONTEXT_RULE and rule.senses in idiom.senses.split():
                readings[match] = self.readings.number(Reading(rule.senses, idiom.method))
        return readings

    def _follow_repeats(self) -> None:
        """In "I have I have seen", the first "have" is an auxiliary too; "th-" is thrown away."""
        tokens = self.tokens
        rows = np.flatnonzero(tokens.disfluent)
        is_cut = tokens.word[rows].compact().test(lambda word: word[-1:] == "-" and word[0] != "-")
        self.reading[rows[is_cut]] = self.readings.number(_FRAGMENT)
        for step in range(1, _REPEAT_WINDOW + 1):
            rows = rows[rows + step < len(tokens)]
            rows = rows[tokens.boundary[rows + step] < SENTENCE]
            said: Mask = tokens.word.codes[rows] == tokens.word.codes[rows + step]
            said &= ~tokens.disfluent[rows + step]
            self.leader[rows[said]] = self.leader[rows[said] + step]
            rows = rows[~said]
