"""Gathers the names in a project: of its speakers, and the people and places that it mentions."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.records import DECISIONS
from acamrit_pipeline.readers.shared.vocabulary import keys
from acamrit_pipeline.stages import claws, names
from acamrit_pipeline.stages.names import ORGANISATION, OTHER, PERSON, PLACE
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import Ints, Mask, following, previous, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, TURN, Tokens
from acamrit_tui.export.privacy import words
from acamrit_tui.export.privacy.excerpts import Excerpt
from acamrit_tui.export.privacy.words import Phrase, phrase_of
from acamrit_tui.semstat.categories.outline import outline_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import in_force
from acamrit_tui.semstat.corpus.people.sheet_join import HUMP, stem_of
from acamrit_tui.semstat.corpus.people.table import UNKNOWN

NOBODY = ""  # the owner of a speaker's name that has no pseudonym
_NAMELESS = (
    words.listed("plain")
    | words.listed("title")
    | keys("labels", "interviewer", "moderator", "asker", "respondent", "anonymous", "unknown")
    | keys("labels", "leader", "follower")
    | keys("names", "devices")
)
_NUMBERED = re.compile(r"\d*([^\W\d_]*)\d*")
_LOGIN = re.compile(r"(?=.*_)(?=.*\d)[a-z]{2}\w+")  # as in sunny_day_92
_SHORT_VALUE = re.compile(r"(?:[^\s\d@]+\s*){1,8}+")


class Mention(NamedTuple):
    """One use of a name."""

    phrase: Phrase
    kind: str
    written: str


def kinds_of(tokens: Tokens) -> Labels:
    """The column `name`, and as people or places whatever else looks like one."""
    kinds = Labels(tokens.name.codes.copy(), list(tokens.name.table))
    has_capital = tokens.form.test(lambda form: form[0].isupper())
    goes_on = following(tokens.boundary < SENTENCE)  # the sentence does
    kinds.assign(_people(tokens, has_capital, goes_on), PERSON)

    is_street = tokens.word.isin(words.listed("street")) & has_capital & ~kinds.isin({OTHER})
    is_street &= previous(has_capital & goes_on & previous(goes_on))
    rows = np.flatnonzero(is_street & (following(kinds.isin({""})) | ~goes_on))
    kinds.assign(np.r_[rows - 1, rows], PLACE)
    return kinds


def _people(tokens: Tokens, has_capital: Mask, goes_on: Mask) -> Ints:
    """Words that a list of names, a title or a relation shows to be people."""

    def after(mask: Mask) -> Mask:
        return previous(mask & goes_on)

    def before(mask: Mask) -> Mask:
        is_before: Mask = following(mask) & goes_on
        return is_before

    is_name, is_thing = tokens.name.test(bool), tokens.name.isin({ORGANISATION, OTHER, PLACE})
    is_free = ~(is_thing & (after(is_thing) | before(is_thing)))
    is_comma, is_relation = tokens.word.isin({","}), tokens.word.isin(words.listed("relation"))
    is_noun = tokens.pos.test(lambda tag: tag.startswith(("N", "J")))
    is_inside = has_capital & previous(goes_on) & ~tokens.form.test(str.isupper)

    is_mine = tokens.word.isin({"my", "our"}) & before(is_relation)
    is_related = after(is_relation) | after(is_comma & after(is_relation))
    is_related &= is_noun | is_inside
    is_of_verb = tokens.pos.test(lambda tag: tag.startswith(("PP", "TO", "VM", "XX")))
    is_related |= before(is_mine) & ~is_of_verb & ~after(is_of_verb)  # not: I hope my son...
    is_related |= before(is_comma & before(is_mine))
    is_plain = is_inside & ~is_name & ~tokens.pos.isin({"NPM1", "NPD1"})  # but not June, alone
    is_person = tokens.word.isin(words.first_names()) & (is_related | is_plain)
    is_apposed = after(is_comma & after(is_relation)) & before(is_comma) & is_inside
    is_person |= is_apposed & tokens.word.isin(words.rarer_first_names())  # my nurse, Blessing,
    is_person |= after(tokens.word.test(_is_honorific)) & is_inside
    is_login = tokens.form.test(_LOGIN.fullmatch)
    is_account = tokens.word.isin(words.listed("account"))
    is_offered = after(after(is_account) & tokens.word.isin({"is", "'s", "was", ":"}))
    is_login[is_offered] |= ~tokens.word[is_offered].compact().test(words.is_ordinary)
    is_person |= is_login

    is_proper = tokens.pos.isin({"NP1"}) & is_inside
    is_proper |= has_capital & is_noun & tokens.word.isin(words.rarer_first_names())
    rows = np.flatnonzero(~is_name & (is_proper | tokens.word.isin(words.first_names())))
    is_odd = tokens.word[rows].compact().test(lambda w: w.isalpha() and not words.is_ordinary(w))
    is_introduced = after(is_relation & after(tokens.pos.isin({"APPGE"}))) & is_inside & is_name
    is_introduced |= after(is_introduced) & is_name
    return np.concatenate([np.flatnonzero((is_person & is_free) | is_introduced), rows[is_odd]])


def mentions(tokens: Tokens, kinds: Labels) -> Iterator[tuple[Mention, range]]:
    """Each run of tokens of one kind, less a person's title or possessive, with its rows."""
    is_name = kinds.test(bool) & ~tokens.word.isin({",", ";", ":", "/", '"', "(", ")", "?", "!"})
    is_link = tokens.word.isin({"and", "or", "'s"})
    is_honorific = tokens.word.test(_is_honorific)
    is_last = ~following(is_name) | (following(tokens.boundary) >= SENTENCE)
    is_surname = previous(is_honorific) & is_last & tokens.word.isin(words.listed("surname"))
    is_name &= ~(kinds.isin({PERSON}) & (is_link | tokens.word.test(_is_title)) & ~is_surname)
    starts = starts_run(np.where(is_name, kinds.codes, -1)) | (tokens.boundary >= SENTENCE)
    excerpt = Excerpt.of(tokens, np.flatnonzero(is_name))
    firsts = np.flatnonzero(starts[excerpt.rows])
    lasts = np.r_[firsts[1:], len(excerpt.rows)][: len(firsts)] - 1
    rows = excerpt.rows[firsts]
    columns = (rows, excerpt.rows[lasts], excerpt.starts[firsts], excerpt.stops[lasts], kinds[rows])
    for first, last, start, stop, kind in zip(*(column.tolist() for column in columns)):
        written = " ".join(excerpt.text[start:stop].split())
        if phrase := phrase_of(written):
            yield Mention(phrase, kind, written), range(first, last + 1)


def _is_title(word: str) -> bool:
    return word.rstrip(".") in words.listed("title")


def _is_honorific(word: str) -> bool:
    return word.rstrip(".") in words.listed("honorific")


def _mentions_in(texts: Iterable[str]) -> Iterator[Mention]:
    """The names in text that is not talk, and so has not been tagged.

    With so little context, a word of the language is taken for a name only beside another.
    """
    tokens = tokenise([re.sub(r"[\[\]]", " ", text) for text in sorted(set(texts))]).tokens
    if not len(tokens):
        return
    claws.tag(tokens)
    names.mark(tokens)
    for mention, rows in mentions(tokens, kinds_of(tokens)):
        first, *others = mention.phrase
        is_inside = tokens.boundary[rows.start] < TURN and mention.written.istitle()
        is_person = mention.kind == PERSON and first in words.first_names()
        if not all(map(words.is_ordinary, mention.phrase)) or (is_person and (others or is_inside)):
            yield mention


def heading_has(attribute: str, kind: str) -> bool:
    return not words.listed(kind).isdisjoint(phrase_of(attribute))


def unspoken_mentions(corpus: Corpus) -> Iterator[Mention]:
    """The names in attributes' values, analysts' notes and headings, and transcribers' marks."""
    texts = [note for kind in DECISIONS for note in in_force(corpus, kind).notes.table]
    for attribute, column in corpus.people.attributes.items():
        if not heading_has(attribute, "thing"):
            texts += filter(_SHORT_VALUE.fullmatch, column.table)
    yield from _mentions_in(texts)
    # Headings are full of capitals and jargon, so only a first name with a surname counts there.
    headings = [*corpus.settings.guide, *corpus.settings.subcorpora, *outline_of(corpus).names]
    yield from filter(_is_full_name, _mentions_in(own.replace("/", ". ") for own in headings))
    # A mark is no sentence, so a capital at its start is a clue; and a name in one is a person's.
    marks = [*corpus.text.tokens.gap.table, *corpus.text.turns.tail.table]
    for mention in _mentions_in(f"and {mark}" for mark in marks if any(map(str.isupper, mark))):
        yield mention._replace(kind=PERSON) if len(mention.phrase) == 1 else mention


def _is_full_name(mention: Mention) -> bool:
    first, *others = mention.phrase
    is_first_name = first in words.first_names() or first in words.rarer_first_names()
    is_surname = bool(others) and not all(map(words.is_ordinary, mention.phrase))
    return mention.kind == PERSON and is_first_name and is_surname


def name_words(label: str) -> Phrase:
    """The words of a label or a file's name that may be someone's name.

    >>> name_words("Interview 3 - AnnLee2 (Dr)"), name_words("ann@example.org")
    (('ann', 'lee'), ('ann',))
    """
    found: list[str] = []
    for word in words.WORD.findall(re.sub(r"@[\w-]+\.[\w.-]+", " ", label)):
        numbered = _NUMBERED.fullmatch(word)
        is_one = word.startswith(("Mc", "Mac")) or not numbered
        found += [word] if is_one else HUMP.sub(" ", numbered[1] if numbered else word).split()
    return tuple(key for key in map(words.key_of, found) if len(key) > 1 and key not in _NAMELESS)


def speakers_names(corpus: Corpus, pseudonyms: Mapping[str, str]) -> dict[Phrase, set[str]]:
    """Each name that a speaker is known by, with the pseudonyms of those who have it."""
    owners: dict[Phrase, set[str]] = defaultdict(set)
    for name, is_surely_one, owner in set(_labels(corpus, pseudonyms)):
        phrase = name_words(name)
        is_role = all(words.is_ordinary(key) and key not in words.first_names() for key in phrase)
        if phrase and name != owner and (is_surely_one or not is_role):
            owners[phrase].add(owner)
    return owners


def _labels(corpus: Corpus, pseudonyms: Mapping[str, str]) -> Iterator[tuple[str, bool, str]]:
    """Each label, whether it is surely a name and not a role such as `Shopper`, and its owner."""
    people, labels = corpus.people, corpus.text.speakers.label.tolist()
    for voice, label, number, person in zip(
        people.voices, labels, people.sheet_rows, people.of_speaker.tolist()
    ):
        owner = pseudonyms[people.all[person].id]
        yield voice.name, " " in voice.name, owner
        yield from ((name, False, owner) for name in (voice.declared_id, voice.label, label))
        if number is not None:
            yield people.sheet.rows[number].name, True, owner
            yield people.sheet.rows[number].id, False, owner
    for number in set(range(len(people.sheet.rows))) - set(people.sheet_rows):
        absent = people.sheet.rows[number]
        yield absent.name, True, NOBODY
        yield from ((name, False, NOBODY) for name in (absent.id, stem_of(absent.file)))
    for key in people.unused_settings():
        yield key.rpartition(": ")[2], False, NOBODY
    for attribute, column in people.attributes.items():
        if heading_has(attribute, "person") and not heading_has(attribute, "thing"):
            values = filter(_SHORT_VALUE.fullmatch, set(column.table) - {UNKNOWN})
            yield from ((value, False, NOBODY) for value in values)


def file_name_words(corpus: Corpus) -> set[str]:
    """The words in the names of files that can only be names, and are no group's or brand's."""
    gone = (key.rpartition(": ")[0] for key in corpus.people.unused_settings())
    files = [*corpus.manifest.entries, *corpus.manifest.skipped, *gone]
    found = {key for name in files for key in name_words(stem_of(name))}
    for attribute, column in corpus.people.attributes.items() if found else ():
        sizes = Counter(column.tolist())
        shared = (value for value, size in sizes.items() if size > 1)
        found.difference_update(phrase_of(attribute), *map(phrase_of, shared))
    public = words.brands() | words.public_places()
    return {
        key
        for key in found
        if key in words.first_names() or not (words.is_ordinary(key) or (key,) in public)
    }
