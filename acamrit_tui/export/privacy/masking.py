"""Finds in any text what must not be exported, by what is known of the whole project.

A name that is found anywhere is masked everywhere. A name that is also a word, such as Will, is
masked between the same neighbours as where it was a name; in other text, such as a word list, it
goes by its capital and by how the project mostly uses it.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.names import PERSON, PLACE
from acamrit_pipeline.text.arrays import Mask, following
from acamrit_pipeline.text.columns import combine
from acamrit_pipeline.text.tables import BEGIN, INSIDE, SENTENCE, Tokens
from acamrit_tui.export.privacy import contacts, names, words
from acamrit_tui.export.privacy.excerpts import Excerpt
from acamrit_tui.export.privacy.names import Mention
from acamrit_tui.export.privacy.spellings import Spellings
from acamrit_tui.export.privacy.words import WORD, Phrase, key_of, phrase_of
from acamrit_tui.semstat.corpus.corpus import Corpus

SPEAKER, CHOSEN, KEPT = "speaker", "chosen", "kept"  # kinds, besides people, places and contacts
_STAND_INS = {SPEAKER: "name", PERSON: "name", CHOSEN: "masked"}
_PRIVATE_SHARE = 1 / 3  # of a name's uses: with so many as a person or small place, it is one
_NAME_SHARE = 1 / 5  # of a word's uses: with fewer as a name, it is an ordinary word too
_NOISE_SHARE = 1 / 50  # with fewer still, and if it is no first name, the stage was mistaken
_BEFORE = re.compile(r"([^\W_]+)[ ,'’-]{1,2}\Z")
_AFTER = re.compile(r"[ ,'’-]{1,2}([^\W_]+)")

Context = tuple[str, str, str]  # a word as written, between its neighbours


class Rule(NamedTuple):
    """What to do with a word or phrase."""

    kind: str
    owners: frozenset[str] = frozenset()  # the pseudonyms of the speakers who have this name
    is_word: bool = False  # whether it has harmless uses too


class Span(NamedTuple):
    """Some characters of a text that are masked or, if their kind is `KEPT`, would have been."""

    start: int
    stop: int
    kind: str
    owners: frozenset[str] = frozenset()

    @property
    def stand_in(self) -> str:
        owner = next(iter(self.owners)) if len(self.owners) == 1 else ""
        return f"[{owner or _STAND_INS.get(self.kind, self.kind)}]"


_PUBLIC = Rule("")  # a phrase whose words stay, though some are names elsewhere


def _context(text: str, start: int, stop: int) -> Context:
    before, after = _BEFORE.search(text, max(start - 24, 0), start), _AFTER.match(text, stop)
    return before[1].lower() if before else "", text[start:stop], after[1].lower() if after else ""


def _contact_clues(tokens: Tokens) -> Mask:
    """The tokens near which there may be a contact."""
    in_a_row = is_digit = tokens.word.isin(words.listed("digit"))
    for _ in range(contacts.SPOKEN_DIGITS - 1):
        in_a_row = (is_digit | tokens.word.isin({",", "-"})) & following(in_a_row)
    is_hyphenated = tokens.word.test(lambda word: word.count("-") > 1)
    has_sign, is_month = tokens.word.test(contacts.CLUE.search), tokens.word.isin(contacts.MONTHS)
    return has_sign | is_month | (in_a_row & is_digit) | is_hyphenated


class Masker:
    """The rules for masking that one project's speakers, talk and settings give."""

    def __init__(self, corpus: Corpus, pseudonyms: Mapping[str, str]) -> None:
        tokens, settings = corpus.text.tokens, corpus.settings
        self._rules: dict[Phrase, Rule] = {}
        self._kept = {phrase for text in settings.keep if (phrase := phrase_of(text))}
        self._uses: Counter[str] = Counter()
        for word, count in zip(tokens.word.table, tokens.word.counts().tolist()):
            for key in phrase_of(word):
                self._uses[key] += count

        spoken = list(names.mentions(tokens, names.kinds_of(tokens)))
        unspoken = names.unspoken_mentions(corpus)
        self._add_speakers(corpus, pseudonyms)
        self._add_mentions(Counter([*(mention for mention, _ in spoken), *unspoken]))
        is_private = np.zeros(len(tokens), np.bool_)
        for mention, rows in spoken:
            is_private[rows.start : rows.stop] = self._is_private(mention)
        self._add_contacts(tokens, is_private)
        self._rules |= dict.fromkeys(self._kept, Rule(KEPT))
        self._add_chosen(settings.mask)
        self._add_other_forms(tokens)

        self._lengths: dict[str, list[int]] = defaultdict(list)  # of phrases, by their first word
        for phrase in sorted(self._rules, key=len, reverse=True):
            if len(phrase) not in self._lengths[phrase[0]]:
                self._lengths[phrase[0]].append(len(phrase))
        self._has_rule, self._key_of = cache(self._starts_rule), cache(key_of)
        self._is_name_in: dict[Context, bool] = {}
        self._mostly_names: set[str] = set()
        self._learn_contexts(tokens, is_private)

    # Making the rules

    def _add_speakers(self, corpus: Corpus, pseudonyms: Mapping[str, str]) -> None:
        """Their names whole and word by word, their nicknames, and the names in files' names."""
        owners: dict[Phrase, set[str]] = defaultdict(set)
        for phrase, own in names.speakers_names(corpus, pseudonyms).items():
            for part in {phrase, *((key,) for key in phrase)}:
                owners[part] |= own
        keys = {phrase[0] for phrase in owners if len(phrase) == 1} | names.file_name_words(corpus)
        self._speakers_words, self._spellings = keys, Spellings(keys)
        for key in keys | self._spellings.nicknames():
            owners.setdefault((key,), set())
        for phrase, own in owners.items():
            is_word = len(phrase) == 1 and (
                words.is_ordinary(phrase[0]) or (len(phrase[0]) < 3 and phrase[0] not in keys)
            )
            self._rules[phrase] = Rule(SPEAKER, frozenset(own - {names.NOBODY} or own), is_word)

    def _is_private(self, mention: Mention) -> bool:
        """Whether one use of a name, taken alone, is a person or a place smaller than a city."""
        phrase = mention.phrase
        if phrase in self._kept:
            return False
        if mention.kind == PERSON:
            return _is_first_name(phrase) or not _is_public(phrase)
        is_listed = _is_first_name(phrase) or (
            mention.written.istitle() and "".join(phrase) in words.rarer_first_names()
        )
        is_only_a_name = is_listed and not words.is_ordinary(phrase[0])
        return (mention.kind == PLACE or is_only_a_name) and not _is_public(phrase)

    def _add_mentions(self, mentions: Counter[Mention]) -> None:
        """Each private name whole and word by word, and the public ones that hold such words."""
        private: dict[Phrase, Counter[str]] = defaultdict(Counter)
        public: Counter[Phrase] = Counter()
        for mention, count in mentions.items():
            if self._is_private(mention):
                kind = PLACE if mention.kind == PLACE else PERSON
                for part in {mention.phrase, *((key,) for key in mention.phrase)}:
                    private[part][kind] += count
            else:
                public[mention.phrase] += count
        for phrase, kinds in private.items():
            if rule := self._rule_for(phrase, kinds, public[phrase]):
                self._rules.setdefault(phrase, rule)
        for phrase, count in public.items():
            is_title = (
                _is_public(phrase)
                or count > 1
                or any(len(key) > 1 and words.is_ordinary(key) for key in phrase)
            )
            if len(phrase) > 1 and is_title and not self._names_speaker(phrase):
                self._rules.setdefault(phrase, _PUBLIC)

    def _rule_for(self, phrase: Phrase, kinds: Counter[str], public_uses: int) -> Rule | None:
        """For a name with so many private uses of each kind, and so many as a brand or the like."""
        uses, all_uses = kinds.total(), min(self._uses[key] for key in phrase)
        is_outvoted = uses < _PRIVATE_SHARE * (uses + public_uses)
        is_noise = len(phrase) == 1 and (
            uses < _NOISE_SHARE * all_uses or words.is_grammar(*phrase)
        )
        is_only_a_side = PERSON not in kinds and words.listed("side").issuperset(phrase)
        if (is_outvoted or is_noise or is_only_a_side) and not _is_first_name(phrase):
            return None
        is_word = all(words.is_ordinary(key) or not key.isalpha() for key in phrase)
        is_word |= is_outvoted or uses < _NAME_SHARE * all_uses or _is_public(phrase)
        return Rule(max(kinds, key=kinds.__getitem__), is_word=is_word)

    def _names_speaker(self, phrase: Phrase) -> bool:
        """`Leeson Plumbing` gives Ann Leeson away, but `John Lewis` gives no John away."""
        own = [key for key in phrase if key in self._speakers_words or self._spellings.include(key)]
        is_common = [words.is_ordinary(key) or key in words.first_names() for key in own]
        return len(own) > 1 or not all(is_common)

    def _add_contacts(self, tokens: Tokens, is_private: Mask) -> None:
        """A word list shows a contact token by token, so each of those needs a rule of its own."""
        excerpt = Excerpt.around(tokens, _contact_clues(tokens))
        pieces: Counter[tuple[str, str]] = Counter()
        for start, stop, kind in contacts.find(excerpt.text):
            if (phrase := phrase_of(excerpt.text[start:stop])) not in self._kept:
                is_private[excerpt.rows_in(start, stop)] = True
                pieces.update((key, kind) for key in phrase)
        for (key, kind), uses in pieces.most_common():
            if uses >= _NAME_SHARE * self._uses[key] and len(key) > 2 and not words.is_grammar(key):
                self._rules.setdefault((key,), Rule(kind, is_word=True))

    def _add_chosen(self, texts: list[str]) -> None:
        """The user's own phrases and, for word lists, any word of them that is not ordinary."""
        for phrase in filter(None, map(phrase_of, texts)):
            for key in phrase:
                if not (words.is_ordinary(key) or _is_public((key,))):
                    self._rules.setdefault((key,), Rule(CHOSEN))
            self._rules[phrase] = Rule(CHOSEN)

    def _add_other_forms(self, tokens: Tokens) -> None:
        """The lemmas of names, which may have lost an ending, and every form of a chosen word."""
        examples, _ = combine([tokens.word, tokens.lemma])
        pairs = zip(tokens.word[examples].tolist(), tokens.lemma[examples].tolist())
        for word, lemma in [(key_of(a), key_of(b)) for a, b in pairs if a != b.lower()]:
            of_word, of_lemma = (self._rules.get((key,), _PUBLIC) for key in (word, lemma))
            if of_lemma.kind == CHOSEN:
                self._rules.setdefault((word,), of_lemma)
            elif of_word.kind == CHOSEN or (of_word.kind and not words.is_ordinary(lemma)):
                self._rules.setdefault((lemma,), of_word)

    def _learn_contexts(self, tokens: Tokens, is_private: Mask) -> None:
        """Note where each name that is also a word is the name, and where it is the word."""
        doubtful = {p[0] for p, rule in self._rules.items() if len(p) == 1 and rule.is_word}
        is_doubtful = tokens.word.test(lambda word: not doubtful.isdisjoint(phrase_of(word)))
        excerpt = Excerpt.around(tokens, is_doubtful, 2)
        places = np.flatnonzero(is_doubtful[excerpt.rows])
        rows = excerpt.rows[places]
        is_name = is_private[rows] | self._is_likely_person(tokens)[rows]
        named: Counter[str] = Counter()
        columns = (excerpt.starts[places], excerpt.stops[places], is_name)
        for start, stop, verdict in zip(*(column.tolist() for column in columns)):
            for word in WORD.finditer(excerpt.text, start, stop):
                named[key_of(word[0])] += verdict
                context = _context(excerpt.text, *word.span())
                if context[0] or context[2] or verdict:
                    self._is_name_in[context] = verdict or self._is_name_in.get(context, False)
        self._mostly_names = {key for key, count in named.items() if 2 * count >= self._uses[key]}

    def _is_likely_person(self, tokens: Tokens) -> Mask:
        """Where a known person's name has a capital or stands as a name does, found or not."""
        is_first_name = tokens.word.isin(words.first_names()) & tokens.word.test(self._is_persons)
        stands_alone = (tokens.phrase == BEGIN) & (following(tokens.phrase) != INSIDE)
        stands_alone &= tokens.pos.isin({"NN1", "NP1"})
        has_capital = tokens.form.test(str.istitle) & (tokens.boundary < SENTENCE)
        is_speakers = tokens.word.isin(self._speakers_words)
        looks_named = has_capital & tokens.pos.test(lambda tag: not tag.startswith("NPM"))
        looks_named |= tokens.pos.isin({"NP1"})
        is_unmarked = tokens.name.isin({""})
        is_likely: Mask = is_first_name & is_unmarked & (stands_alone | looks_named)
        return is_likely | (is_speakers & looks_named)

    def _is_persons(self, word: str) -> bool:
        return self._rules.get((word,), _PUBLIC).kind in (SPEAKER, PERSON)

    # Using them

    def _starts_rule(self, word: str) -> bool:
        """Whether a word, as written, starts anything that has a rule."""
        key = key_of(word)
        if (key,) not in self._rules:
            is_family = key.endswith("s") and self._is_persons(key[:-1])
            is_variant = self._spellings.include(word) or (is_family and not words.is_ordinary(key))
            if is_variant and not _is_public((key,)):
                self._rules[key,] = Rule(PERSON if is_family else SPEAKER)
                self._lengths[key].append(1)
        return key in self._lengths

    def clues(self, tokens: Tokens) -> Mask:
        """The tokens near which something may be masked or kept: of a phrase, its rarest word."""
        phrases = (phrase for phrase, rule in self._rules.items() if rule.kind)
        rarest = {min(phrase, key=self._uses.__getitem__) for phrase in phrases}

        def is_clue(word: str) -> bool:
            key = self._key_of(word)
            return key in rarest or (self._has_rule(word) and (key,) in self._rules)

        def has_clue(source: str) -> bool:
            return any(map(is_clue, WORD.findall(source)))

        return tokens.form.test(has_clue) | tokens.gap.test(has_clue) | _contact_clues(tokens)

    def spans(self, text: str, *, is_label: bool = False) -> list[Span]:
        """What is masked or kept in a text, in order.

        A label, such as a heading or a category's name, has capitals that show no name.
        """
        found = [
            Span(start, stop, KEPT if phrase_of(text[start:stop]) in self._kept else kind)
            for start, stop, kind in contacts.find(text)
        ]
        if any(map(self._has_rule, WORD.findall(text))):
            edges = [0, *(edge for span in found for edge in span[:2]), len(text)]
            for start, stop in zip(edges[::2], edges[1::2]):
                found += self._names(text, list(WORD.finditer(text, start, stop)), is_label)
        return _joined(text, sorted(found))

    def _names(self, text: str, found: list[re.Match[str]], is_label: bool) -> Iterator[Span]:
        done = 0
        written = [word[0] for word in found]
        keys = tuple(map(self._key_of, written))
        for place in compress(range(len(found)), map(self._has_rule, written)):
            for length in self._lengths[keys[place]] if place >= done else ():
                run = found[place : place + length]
                rule = self._rules.get(keys[place : place + length])
                if rule and self._applies(rule, text, run, is_label):
                    done = place + len(run)
                    if rule.kind:
                        yield Span(run[0].start(), run[-1].end(), rule.kind, rule.owners)
                    break

    def _applies(self, rule: Rule, text: str, run: list[re.Match[str]], is_label: bool) -> bool:
        gaps = pairwise(run)
        if rule.kind != CHOSEN and not all(
            words.are_joined(text, a.end(), b.start()) for a, b in gaps
        ):
            return False
        if not rule.is_word:
            return True
        if is_label and rule.kind not in (SPEAKER, PERSON, PLACE):
            return False
        return any(self._is_name(rule, text, word, is_label) for word in run) or (
            len(run) > 1 and all(word[0].istitle() for word in run)
        )

    def _is_name(self, rule: Rule, text: str, word: re.Match[str], is_label: bool) -> bool:
        """Whether a name that is also a word is the name here."""
        context, key = _context(text, *word.span()), key_of(word[0])
        if (known := self._is_name_in.get(context)) is not None and (context[0] or context[2]):
            return known
        is_likely = key in self._speakers_words or (
            rule.kind != PLACE and key in words.first_names()
        )
        has_capital = word[0][0].isupper() and not is_label
        return key in self._mostly_names or (has_capital and (is_likely or bool(known)))


def _is_first_name(phrase: Phrase) -> bool:
    return len(phrase) == 1 and phrase[0] in words.first_names()


def _is_public(phrase: Phrase) -> bool:
    """A known brand; or a city, region or country, or a side of one, such as `north London`."""
    places = words.public_places()
    core = tuple(key for key in phrase if key not in words.listed("side"))
    return phrase in words.brands() or phrase in places or core in places or not core


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """The same spans, but that the parts of one name are one."""
    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        is_alike = {last.kind, span.kind} in ({SPEAKER, PERSON}, {span.kind} - {KEPT})
        ends_sentence = "." in text[last.stop : span.start] and text[last.stop - 2] != " "
        if is_alike and not ends_sentence and words.are_joined(text, last.stop, span.start):
            kind = SPEAKER if SPEAKER in (last.kind, span.kind) else span.kind
            joined[-1] = Span(last.start, span.stop, kind, last.owners & span.owners)
        else:
            joined.append(span)
    return joined
