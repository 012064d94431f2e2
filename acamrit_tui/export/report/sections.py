"""The body of a report: a part for each thing that the figures say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct, distinct_counts
from acamrit_tui.export.privacy.attributes import OTHER, SEVERAL
from acamrit_tui.export.report import topics, wording
from acamrit_tui.export.report.description import MUTED, PLAIN, TONES, Bar, Chart, Part
from acamrit_tui.export.report.differences import Difference
from acamrit_tui.export.report.excerpts import Cues
from acamrit_tui.export.report.quoting import Quoter, Wish
from acamrit_tui.export.report.study import SMALLEST_GROUP, Study
from acamrit_tui.export.report.topics import CATEGORY, Topic
from acamrit_tui.export.report.wording import capitalised, count_of, figure, people, quoted
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.passages.leanings import leanings_of
from acamrit_tui.semstat.passages.tone import Tone, signs, tone_of

_NEAR = 0.6  # of a base
_MUCH_CODED = 0.3  # of a question's passages
_MOST_BARS = 24  # at a glance
_MOST_LEAVES = 40  # the smaller ones have only a bar in their parent's chart
_MOST_THEMES, _MOST_OTHER_THEMES = 12, 6
_MOST_DIFFERENCES = 12  # the others are in the appendix
_TOPICS_A_QUESTION, _NAMED = 6, 3
_THEME_WORDS = 6
_MANY_PEOPLE = 20  # who get a third quote
_COMMON_ANSWER = 0.08  # of those who answered: a topic that so many raised leads the sentence


@dataclass
class Body:
    """Makes the parts that count people under topics, and remembers which part is about what."""

    study: Study
    quoter: Quoter
    categories: list[Topic]  # the top level
    themes: list[Topic]
    of_topic: dict[Topic, Part] = field(default_factory=dict)
    accord: dict[Part, float] = field(default_factory=dict)  # a question's commonest answer's share
    of_difference: dict[Difference, Part] = field(default_factory=dict)

    def category_parts(self) -> list[Part]:
        every = topics.every(self.categories)
        leaves = sorted((own for own in every if not own.children), key=lambda own: -own.people)
        minor = [own for own in leaves[_MOST_LEAVES:] if not self.study.outline.comment(own.key)]
        parts = [self._topic_part(own) for own in every if own not in minor]
        return [*self._overview(topics.specific(self.categories), _MOST_BARS), *parts]

    def theme_parts(self) -> list[Part]:
        largest = self.themes[: _MOST_OTHER_THEMES if self.categories else _MOST_THEMES]
        commented = [own for own in self.themes if self.study.outline.comment(own.key)]
        parts = [*map(self._topic_part, dict.fromkeys([*largest, *commented]))]
        return parts if self.categories else [*self._overview(self.themes, _MOST_THEMES), *parts]

    def _overview(self, ranked: list[Topic], most: int) -> list[Part]:
        if len(ranked) < 2:
            return []
        base, shown = self.study.base, ranked[:most]
        leaders = wording.ranking([(own.label, own.people) for own in shown[:_NAMED]], base)
        kinds = "categories" if shown[0].kind == CATEGORY else "themes"
        notes = ["A person counts once under each, and is mixed if they said both good and bad."]
        if len(ranked) > most:
            notes.append(f"These are the {most} largest of {len(ranked)} {kinds}.")
        bars = [self._bar(own.label, own.numbers, own.cues, base) for own in shown]
        statement = f"The {kinds} raised most widely were {leaders}."
        return [Part("At a glance", statement, notes, _toned(bars, base))]

    def _topic_part(self, topic: Topic) -> Part:
        base = self.study.base
        bars = [
            replace(
                self._bar(own.own_label, own.numbers, own.cues, base), depth=own.depth - topic.depth
            )
            for own in topic.family()
        ]
        alone = Chart(f"The tone of the {people(topic.people)}", bars, topic.people, TONES)
        words = topic.cues.words[:_THEME_WORDS]
        tones = illustrating(topic.tone) if topic.stands_alone else []
        self.of_topic[topic] = Part(
            capitalised(topic.label),
            f"{count_of(topic.people, base)} {_raised(topic)}; {wording.feeling(topic.tone)}.",
            [f"Typical words: {', '.join(words)}."] if len(words) > 2 else [],
            _toned(bars, base) if topic.children else alone,
            quotes=self.quoter.quotes(Wish(topic.numbers, tones, topic.cues, is_home=True)),
            comment=self.study.comment(topic.key),
            is_minor=topic.depth > 0,
        )
        return self.of_topic[topic]

    def _bar(self, label: str, numbers: Ints, cues: Cues | None, base: int) -> Bar:
        tone = tone_of(self.study.corpus, numbers)
        values = tuple(getattr(tone, name) for name in TONES)
        behind = self.quoter.behind(numbers, cues)
        return Bar(capitalised(label), values, figure(tone.people, base), behind)

    def question_parts(self) -> list[Part]:
        study, is_void = self.study, leanings_of(self.study.corpus).is_void
        asked = np.where(study.counted, study.passages.question, 0)
        return [
            self._question_part(number, text, np.flatnonzero(asked == number))
            for number, text in enumerate(questions_of(study.corpus).wordings, 1)
            if (~is_void[asked == number]).any() and study.offers("questions", _question_key(text))
        ]

    def _question_part(self, number: int, text: str, replies: Ints) -> Part:
        study, people_in = self.study, self.study.passages.people_in
        numbers = replies[~leanings_of(study.corpus).is_void[replies]]
        question, tone = study.gate.text(text), tone_of(study.corpus, numbers)
        base = tone.people
        candidates = self._answers(numbers)
        shared = {own: np.intersect1d(own.numbers, numbers) for own in candidates}
        counts = {topic: people_in(own) for topic, own in shared.items()}
        ranked = sorted((own for own in counts if counts[own] > 1), key=lambda own: -counts[own])
        bars = [self._bar(t.label, shared[t], t.cues, base) for t in ranked[:_TOPICS_A_QUESTION]]
        common = [own for own in ranked[:_NAMED] if counts[own] >= _COMMON_ANSWER * base]
        is_news = bool(common) and not _is_about(question, common[0])
        accord, notes = counts[common[0]] / base if is_news else 0, []
        if is_news:
            leaders = wording.ranking([(own.label, counts[own]) for own in common], base)
            statement = f"Answers to {quoted(question)} most often brought up {leaders}."
        else:
            statement = f"Of the {people(base)} who answered {quoted(question)}, "
            statement += f"{wording.feeling(tone)}."
        if is_news and accord < _NEAR:  # a bar for them all would dwarf the others
            notes.append(f"In their answers as a whole, {wording.feeling(tone)}.")
        else:
            bars.insert(0, self._bar("All answers", numbers, None, base))
        if blank := people_in(replies) - base:
            notes.append(f"Not counted: {people(blank)} with only a reply such as “no comment”.")
        tones, side = illustrating(tone), round(leanings_of(study.corpus).side[numbers].mean())
        if (signs(study.corpus)[numbers] * side > 0).mean() >= _COMMON_ANSWER:
            tones = [side] * len(tones)  # the question asks for likes, or for dislikes
        part = Part(
            f"Q{number}. {question}",
            statement,
            notes,
            _toned(bars, base, "who answered"),
            quotes=self.quoter.quotes(Wish(numbers, tones, is_home=True)),
            comment=study.comment(_question_key(text)),
        )
        self.accord[part] = accord
        return part

    def _answers(self, numbers: Ints) -> list[Topic]:
        """What to count some answers under: the categories alone, if those cover much of them."""
        coded = distinct(numbers[:0], *(own.numbers for own in self.categories))
        is_coded = np.isin(numbers, coded).mean() >= _MUCH_CODED
        return topics.specific([*self.categories, *([] if is_coded else self.themes)])

    def difference_parts(self, found: Sequence[Difference]) -> list[Part]:
        """The clearest, by attribute. Of two groups that lead on one topic, only the first."""
        clearest: dict[str, Difference] = {}
        for own in found:
            clearest.setdefault(own.key, own)
        kept = [own for key, own in clearest.items() if self.study.offers("groups", key)]
        for own in kept[:_MOST_DIFFERENCES]:
            self.of_difference[own] = self._difference_part(own)
        splits = self.study.splits
        order = sorted(self.of_difference, key=lambda own: (splits.index(own.split), own.group))
        return [self.of_difference[own] for own in order]

    def _difference_part(self, found: Difference) -> Part:
        study, topic = self.study, found.topic
        attribute, labels = study.gate.label(found.split.name), study.group_labels(found.split)
        group_of = study.group_of(found.split)[topic.numbers]
        if found.is_of_tone:
            group_of[signs(study.corpus)[topic.numbers] >= 0] = -1
        bars = [
            Bar(
                wording.group_heading(attribute, labels[group]),
                (round(100 * count / base, 1),),
                f"{count:,} of {base:,}{wording.share(count, base)}",
                self.quoter.behind(topic.numbers[group_of == group], topic.cues),
                PLAIN if group == found.group else MUTED,
            )
            for group, (count, base) in enumerate(zip(found.counts, found.bases))
            if base >= SMALLEST_GROUP
        ]
        numbers = topic.numbers[group_of == found.group]
        speaker = capitalised(wording.group_names(attribute, labels[found.group])[1])
        tones = illustrating(tone_of(study.corpus, numbers))[:1] * 2
        counted = "were negative, of those who raised it" if found.is_of_tone else "raised it"
        small = f"Groups of under {SMALLEST_GROUP} people are counted, but have no bar."
        return Part(
            f"{capitalised(topic.label)}, by {attribute}",
            _difference_statement(found, attribute, labels),
            [small] if len(bars) < np.count_nonzero(found.bases) else [],
            Chart(f"The share of each group who {counted}", bars, 100, ("% of the group",)),
            quotes=self.quoter.quotes(Wish(numbers, tones, topic.cues, speaker=speaker)),
            comment=study.comment(found.key),
        )


def _question_key(text: str) -> str:
    return f"question: {text}"


def _is_about(question: str, topic: Topic) -> bool:
    """Whether a question names a topic, so that it is no news if the answers do."""
    return topic.own_label.casefold().removesuffix("s") in question.casefold()


def _raised(topic: Topic) -> str:
    is_phrase = topic.kind != CATEGORY and not topic.is_subject
    return f"{'said something like' if is_phrase else 'raised'} {quoted(topic.label)}"


def illustrating(tone: Tone) -> list[int]:
    """The tone of each quote: the commoner side's, and then the other's if many took that."""
    (most, major), (fewer, minor) = sorted(
        [(tone.negative + tone.mixed / 2, -1), (tone.positive + tone.mixed / 2, 1)], reverse=True
    )
    first = 0 if tone.neutral > 2 * most else major
    second = minor if 2.5 * fewer >= most > 0 else first
    return [first, first, second] if tone.people >= _MANY_PEOPLE else [first, second]


def _toned(bars: list[Bar], base: int, who: str = "in all") -> Chart:
    """Where nobody comes near the base, the longest bar has the full width."""
    longest = max(sum(bar.values) for bar in bars)
    most = base if longest >= _NEAR * base else longest
    return Chart(f"People, of {base:,} {who}, by their tone", bars, most, TONES)


def _difference_statement(found: Difference, attribute: str, labels: list[str]) -> str:
    names = [wording.group_names(attribute, label)[0] for label in labels]
    rest = [names[n] for n, base in enumerate(found.bases) if base and n != found.group]
    own = wording.some_of(found.counts[found.group], found.bases[found.group], names[found.group])
    others = wording.some_of(*found.others, rest[0] if len(rest) == 1 else "others")
    topic = quoted(found.topic.label)
    if found.is_of_tone:
        opening = f"Feeling about {topic} differs by {attribute}: of those who raised it,"
        return f"{opening} {own} were negative, against {others}."
    return f"Talk of {topic} differs by {attribute}: {own} raised it, against {others}."


def sample_parts(study: Study) -> list[Part]:
    """A chart for each attribute. Groups of very few people are put together."""
    parts = []
    for split in study.splits:
        group_of = study.group_of(split)
        placed = group_of >= 0
        labels = study.group_labels(split)
        sizes = distinct_counts(group_of[placed], study.passages.person[placed], len(labels))
        counts: dict[str, int] = defaultdict(int)
        for label, size in zip(labels, sizes.tolist()):
            counts[label if size >= SEVERAL else OTHER] += size
        counts["not known"] += study.base - study.passages.people_in(placed)
        attribute = study.gate.label(split.name)
        bars = [
            Bar(wording.group_heading(attribute, label), (size,), figure(size, study.base))
            for label, size in counts.items()
            if size
        ]
        if counts.keys() - {OTHER, "not known"}:
            chart = Chart(f"People, of {study.base:,} in all", bars, study.base)
            parts.append(Part(capitalised(attribute), chart=chart))
    return parts
