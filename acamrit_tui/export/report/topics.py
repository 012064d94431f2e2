"""What a report counts people under: the analyst's categories, and themes that they leave out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct, distinct_counts
from acamrit_tui.export.report import readability
from acamrit_tui.export.report.excerpts import Cues
from acamrit_tui.export.report.study import Study
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.categories.paths import last_name, lineage
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.fields import grammar_test
from acamrit_tui.semstat.passages.themes import themes_of
from acamrit_tui.semstat.passages.tone import Tone, tone_of

CATEGORY, THEME = "category", "theme"
SECTION_OF = {CATEGORY: "categories", THEME: "themes"}
_FEWEST_THEMES = 5  # with fewer, the nouns that most people use make up the number
_MOSTLY = 0.8  # of a category's passages: if those inside it have so many, it is only a heading
_COVERED = 0.6  # of a theme's passages: if the categories have so many, the theme adds nothing
_COMMON_NOUNS = {"NN", "NN1", "NN2"}


@dataclass(frozen=True, eq=False)
class Topic:
    """A category or a theme, with the passages that the report counts under it."""

    kind: str
    name: str  # as the project has it
    label: str  # as it goes out, with its parent's if it would be unclear alone
    own_label: str
    numbers: Ints
    tone: Tone
    cues: Cues
    is_subject: bool = True  # and not a verdict, as "excellent" is
    depth: int = 0
    children: Sequence[Topic] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}: {self.name}"

    @property
    def is_theme(self) -> bool:
        return self.kind == THEME

    @property
    def people(self) -> int:
        return self.tone.people

    @property
    def stands_alone(self) -> bool:
        """Whether it is a leaf, or much more than the categories inside it."""
        inside = distinct(np.zeros(0, np.int64), *(child.numbers for child in self.children))
        return len(inside) < _MOSTLY * len(self.numbers)

    def family(self) -> Iterator[Topic]:
        """Itself and all inside it, each before its children."""
        yield self
        for child in self.children:
            yield from child.family()


def shown(study: Study, topics: Sequence[Topic]) -> list[Topic]:
    """Less those that the analyst leaves out."""
    kept = (topic for topic in topics if study.offers(SECTION_OF[topic.kind], topic.key))
    return [replace(topic, children=shown(study, topic.children)) for topic in kept]


def every(topics: Sequence[Topic]) -> list[Topic]:
    return [own for topic in topics for own in topic.family()]


def specific(topics: Sequence[Topic]) -> list[Topic]:
    """Of these and all inside them, those that stand alone; the most people first."""
    return _ranked([topic for topic in every(topics) if topic.stands_alone])


def _ranked(topics: Sequence[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (-topic.people, -len(topic.numbers)))


def categories(study: Study) -> list[Topic]:
    """The top-level categories that anyone raised, the most people first."""
    coding, label = coding_of(study.corpus), study.gate.label
    uses = Counter(last_name(name).casefold() for name in coding.names)
    inside: dict[str, list[Topic]] = {}
    for name in reversed(coding.names):
        if len(numbers := study.within_scope(coding.members(name))):
            path, own, tone = lineage(name), last_name(name), tone_of(study.corpus, numbers)
            labels = [label(last_name(each)) for each in path[-2:]]
            is_clear = uses[own.casefold()] == 1 and not readability.is_vague(own)
            topic = Topic(
                CATEGORY,
                name,
                labels[-1] if is_clear else ": ".join(labels),
                labels[-1],
                numbers,
                tone,
                Cues(starts=coding.hits(name).starts),
                is_subject=name not in coding.map.poles,
                depth=len(path) - 1,
                children=_ranked(inside.get(name, [])),
            )
            inside.setdefault("".join(path[-2:-1]), []).insert(0, topic)
    return _ranked(inside.get("", []))


def themes(study: Study, known: Sequence[Topic]) -> list[Topic]:
    """Those that no known category covers, the most people first.

    A theme goes by the first of its words that is not masked, and is left out if all are.
    """
    proposed = themes_of(study.corpus, Scope(study.scope.where))
    found = [
        (label, proposed.words[place], proposed.members(place))
        for place, label in enumerate(proposed.labels)
    ]
    if len(found) < _FEWEST_THEMES and not known:
        found += _nouns(study, [own[1] for own in found])[: _FEWEST_THEMES - len(found)]
    taken, topics = {topic.own_label.casefold() for topic in every(known)}, []
    coded = distinct(np.zeros(0, np.int64), *(topic.numbers for topic in known))
    for name, words, numbers in found:
        if name.casefold() in taken or np.isin(numbers, coded).mean() >= _COVERED:
            continue
        plain = [word for word in dict.fromkeys([name, *words]) if study.gate.text(word) == word]
        if label := next((word for word in plain if word.casefold() not in taken), ""):
            taken.add(label.casefold())
            tone, cues = tone_of(study.corpus, numbers), Cues(tuple(plain))
            topics.append(Topic(THEME, name, label, label, numbers, tone, cues))
    toned = {topic.label for topic in topics if 2 * topic.tone.neutral < topic.people}
    verdicts = _verdicts(study, toned)
    return _ranked([replace(own, is_subject=own.label not in verdicts) for own in topics])


def _verdicts(study: Study, labels: set[str]) -> set[str]:
    """The labels that end in a word which is seldom a noun here."""
    tokens = study.corpus.text.tokens
    last = {label: label.lower().split()[-1] for label in labels}
    rows = np.flatnonzero(tokens.word.isin({*last.values()}))
    is_noun = tokens.pos[rows].test(lambda tag: tag.startswith("N"))
    nouns, all_uses = (Counter(tokens.word[own].tolist()) for own in (rows[is_noun], rows))
    return {label for label, word in last.items() if 4 * nouns[word] < all_uses[word]}


def _nouns(study: Study, taken: list[list[str]]) -> list[tuple[str, list[str], Ints]]:
    """As themes, the nouns that several people use and that no theme has, most people first."""
    tokens, passages = study.corpus.text.tokens, study.passages
    rows = np.flatnonzero(tokens.pos.isin(_COMMON_NOUNS))
    numbers = passages.of_tokens(rows)
    counted = (numbers >= 0) & np.r_[study.counted, False][numbers]
    rows, numbers = rows[counted], numbers[counted]
    lemmas = tokens.lemma[rows].compact()
    people = distinct_counts(lemmas.codes, passages.person[numbers], len(lemmas.table))
    is_grammar = grammar_test(("word",)) or bool
    known = {word.lower() for words in taken for word in words}
    found = []
    for code in np.lexsort((-lemmas.counts(), -people))[: 4 * _FEWEST_THEMES].tolist():
        own = lemmas.codes == code
        spellings = Counter(word.lower() for word in tokens.word[rows[own]].tolist())
        words = [word for word, _ in spellings.most_common()]
        if people[code] > 1 and known.isdisjoint(words) and not is_grammar(words[0]):
            found.append((words[0], words, distinct(numbers[own])))
    return found
