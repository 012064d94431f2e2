"""Saves the user's corrections to who is who, in the settings."""

from __future__ import annotations

from acamrit_pipeline.project.settings import save_settings
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.table import Person, value_key


def swap_role(corpus: Corpus, person: Person) -> None:
    role = "interviewer" if person.role == "respondent" else "respondent"
    save_settings(corpus.project, "roles", dict.fromkeys(_keys(corpus, person), role))


def merge_people(corpus: Corpus, person: Person, into: Person) -> None:
    keys = _keys(corpus, person)
    if person.role != into.role:
        save_settings(corpus.project, "roles", dict.fromkeys(keys, into.role))
    save_settings(corpus.project, "aliases", dict.fromkeys(keys, _keys(corpus, into)[0]))


def separate_person(corpus: Corpus, person: Person) -> None:
    """Undo the merges that made a person: the user's, or else those that were guessed."""
    keys = _keys(corpus, person)
    if set(map(value_key, corpus.settings.aliases)).isdisjoint(map(value_key, keys)):
        same_as = corpus.text.speakers.same_as
        guessed = [key for key, n in zip(keys, person.speakers) if same_as.at(n)]
        save_settings(corpus.project, "aliases", {key: key for key in guessed})
    else:
        save_settings(corpus.project, "aliases", dict.fromkeys(keys))


def _keys(corpus: Corpus, person: Person) -> list[str]:
    return list(map(corpus.people.key_of, person.speakers))
