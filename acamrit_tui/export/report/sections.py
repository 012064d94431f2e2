"""The body of a report: a part for each thing that the figures say."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct
from acamrit_tui.export.report import groups, topics, wording
from acamrit_tui.export.report.description import TONES, Bar, Chart, Part
from acamrit_tui.export.report.differences import Difference
from acamrit_tui.export.report.excerpts import Cues
from acamrit_tui.export.report.quoting import FIRST, LAST, Quoter, Wish, illustrating
from acamrit_tui.export.report.study import Study
from acamrit_tui.export.report.topics import Topic
from acamrit_tui.export.report.wording import capitalised, count_of, figure, people, quoted
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.passages.leanings import leanings_of, pattern, side_of
from acamrit_tui.semstat.passages.tone import signs, tone_of

_NEAR = 0.6  # of a base
_MUCH_CODED = 0.3  # of a question's passages
_MOST_BARS = 24  # at a glance
_MOST_LEAVES = 40  # the smaller ones have only a bar in their parent's chart
_MOST_THEMES, _MOST_OTHER_THEMES = 12, 6
_TOPICS_A_QUESTION, _NAMED = 6, 3
_THEME_WORDS = 6
_COMMON_ANSWER = 0.08  # of those who answered: a topic that so many raised leads the sentence
# Asked what could be better, many give praise, which would then read as a fault. So where this
# share take the other side, only those on the question's side are counted under its topics.
_CONTRARY = 0.2
_ANSWERS = {1: "Favourable answers", -1: "Critical answers"}


@dataclass
class Body:
    """Makes the parts that count people under topics, and remembers which part is about what."""

    study: Study
    quoter: Quoter
    categories: list[Topic]  # the top level
    themes: list[Topic]
    differences: list[Difference]  # those that the report shows
    of_topic: dict[Topic, Part] = field(default_factory=dict)
    # For a question that most people answered, the share of them who raised its commonest topic.
    accord: dict[Part, float] = field(default_factory=dict)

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
        kinds = topics.SECTION_OF[shown[0].kind]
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
        tones = illustrating(topic.tone)[0 if topic.stands_alone else -2 :]
        turn = FIRST if topic.stands_alone else LAST
        found = (own for own in self.differences if own.topic is topic)
        among = next(filter(None, (groups.concentration(self.study, own) for own in found)), "")
        raised = f"{count_of(topic.people, base)} {_raised(topic)}{among}"
        feeling = wording.feeling(topic.tone)
        self.of_topic[topic] = Part(
            capitalised(topic.label),
            f"{raised}; {feeling}." if feeling else f"{raised}.",
            [f"Typical words: {', '.join(words)}."] if len(words) > 2 else [],
            _toned(bars, base) if topic.children else alone,
            quotes=self.quoter.quotes(
                Wish(topic.numbers, tones, topic.cues, is_home=True, turn=turn)
            ),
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
        base, feeling, side = tone.people, wording.feeling(tone), _side(text)
        as_asked, contrary = (
            numbers[signs(study.corpus)[numbers] * own > 0] for own in (side, -side)
        )
        is_sifted = people_in(as_asked) > 1 and people_in(contrary) >= _CONTRARY * base
        counted, answers = (as_asked, _ANSWERS[side]) if is_sifted else (numbers, "Answers")

        raised = self._raised_in(counted)
        counts = {topic: people_in(own) for topic, own in raised.items()}
        least = _COMMON_ANSWER * people_in(counted)
        leaders = [topic for topic in list(raised)[:_NAMED] if counts[topic] >= least]
        is_news = bool(leaders) and not _is_about(question, leaders[0])
        if is_news:
            ranking = wording.ranking([(own.label, counts[own]) for own in leaders], base)
            statement = f"{answers} to {quoted(question)} most often brought up {ranking}."
        elif feeling:
            statement = f"Of the {people(base)} who answered {quoted(question)}, {feeling}."
        else:
            statement = f"{count_of(base, study.base)} answered {quoted(question)}."

        accord, notes = counts[leaders[0]] / base if is_news else 0, []
        bars = [self._bar(topic.label, own, topic.cues, base) for topic, own in raised.items()]
        if not (is_news and accord < _NEAR and len(bars) > 1):  # or it would dwarf the others
            bars.insert(0, self._bar("All answers", numbers, None, base))
        elif feeling:
            notes.append(f"In their answers as a whole, {feeling}.")
        if is_sifted and raised:
            notes.append(f"The bar for a subject counts only {answers.lower()}.")
        if blank := people_in(replies) - base:
            notes.append(f"Not counted: {people(blank)} with only a reply such as “no comment”.")
        tones = illustrating(tone)
        if people_in(as_asked) >= _COMMON_ANSWER * base:
            tones = [side] * len(tones)
        part = Part(
            f"Q{number}. {question}",
            statement,
            notes,
            _toned(bars, base, "who answered"),
            quotes=self.quoter.quotes(Wish(numbers, tones, is_home=True, question=text)),
            comment=study.comment(_question_key(text)),
        )
        self.accord[part] = accord if 2 * base >= study.base else 0
        return part

    def _raised_in(self, numbers: Ints) -> dict[Topic, Ints]:
        """The topics that most people raised in some answers, each with those passages."""
        people_in = self.study.passages.people_in
        shared = {own: np.intersect1d(own.numbers, numbers) for own in self._codeframe(numbers)}
        ranked = sorted(shared, key=lambda own: -people_in(shared[own]))[:_TOPICS_A_QUESTION]
        return {own: shared[own] for own in ranked if people_in(shared[own]) > 1}

    def _codeframe(self, numbers: Ints) -> list[Topic]:
        """What to count some answers under: the categories alone, if those cover much of them."""
        coded = distinct(numbers[:0], *(own.numbers for own in self.categories))
        is_coded = np.isin(numbers, coded).mean() >= _MUCH_CODED
        return topics.specific([*self.categories, *([] if is_coded else self.themes)])


def _question_key(text: str) -> str:
    return f"question: {text}"


def _side(question: str) -> int:
    """1 if an open question asks for likes, -1 if for dislikes, and otherwise 0.

    >>> _side("What didn’t you like?"), _side("What went well?"), _side("Did you like it?")
    (-1, 1, 0)
    """
    tokens = re.findall(r"\w+(?=n't)|n't|'?\w+", question.lower().replace("’", "'"))
    words = " ".join(tokens) + " "
    return 0 if pattern("closed").match(words) else side_of(words)


def _is_about(question: str, topic: Topic) -> bool:
    """Whether a question names a topic, so that it is no news if the answers do."""
    return topic.own_label.casefold().removesuffix("s") in question.casefold()


def _raised(topic: Topic) -> str:
    is_phrase = topic.is_theme and not topic.is_subject
    return f"{'said something like' if is_phrase else 'raised'} {quoted(topic.label)}"


def _toned(bars: list[Bar], base: int, who: str = "in all") -> Chart:
    """Where nobody comes near the base, the longest bar has the full width."""
    longest = max(sum(bar.values) for bar in bars)
    most = base if longest >= _NEAR * base else longest
    return Chart(f"People, of {base:,} {who}, by their tone", bars, most, TONES)
