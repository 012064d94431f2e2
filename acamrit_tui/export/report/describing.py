"""Puts a report together: its sections in the analyst's order, and the findings that lead it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import chain

from acamrit_pipeline.project.folder import OUTLINE
from acamrit_tui.export.outline import APPENDIX, BODY, SECTIONS, is_same, lost_quotes
from acamrit_tui.export.report import appendix, groups, sections, topics, wording
from acamrit_tui.export.report.description import Part, Report, Section
from acamrit_tui.export.report.differences import Difference, differences
from acamrit_tui.export.report.opinions import opinion_parts
from acamrit_tui.export.report.quoting import Quoter
from acamrit_tui.export.report.study import Study
from acamrit_tui.export.report.topics import Topic
from acamrit_tui.semstat.corpus.people.table import value_key

FEWEST_FINDINGS, MOST_FINDINGS = 5, 10
_ROOMY = 8  # findings; up to here, likes and dislikes are given even if a topic has said as much
_ONE_SIDED = 0.5  # a balance of tone
_CLEAR_ANSWER = 0.3  # of those who answered a question
_LEADING_TOPICS, _LEADING_DIFFERENCES, _LEADING_QUESTIONS = 3, 4, 3


class Draft:
    """A report before its quotes are chosen, which is enough for its findings."""

    def __init__(self, study: Study) -> None:
        self.study, self._quoter = study, Quoter(study)
        wanted = study.outline.sections if study.base else []
        categories = topics.categories(study) if "categories" in wanted else []
        self.themes = topics.themes(study, categories) if "themes" in wanted else []
        categories, themes = topics.shown(study, categories), topics.shown(study, self.themes)
        self._topics = [*categories, *themes]
        contrasts = groups.contrasts(study, self._differences[0]) if "groups" in wanted else []
        self._body = body = sections.Body(
            study, self._quoter, categories, themes, [*chain(*contrasts)]
        )
        self._contrasts = {
            own[0]: groups.contrast_part(study, self._quoter, own) for own in contrasts
        }
        by_group = sorted(self._contrasts, key=lambda d: (study.splits.index(d.split), d.group))
        makers: dict[str, Callable[[], list[Part]]] = {
            "categories": body.category_parts,
            "themes": body.theme_parts,
            "opinions": lambda: list(self._opinions),
            "questions": body.question_parts,
            "groups": lambda: [self._contrasts[own] for own in by_group],
            "sample": lambda: groups.sample_parts(study),
        }
        self._parts = {key: make() if key in wanted else [] for key, make in makers.items()}

    @cached_property
    def _opinions(self) -> dict[Part, Topic | None]:
        return opinion_parts(self.study, self._quoter, topics.every(self._topics))

    @cached_property
    def _differences(self) -> tuple[list[Difference], int]:
        return differences(self.study, topics.specific(self._topics))

    @cached_property
    def findings(self) -> list[Part]:
        """The widest topics, the best and worst liked, the clearest differences; then the rest."""
        body, opinions = self._body, self._parts["opinions"]
        ranked = [*topics.specific(body.categories), *body.themes]
        ranked = [own for own in ranked if own in body.of_topic]
        ranked = [own for own in ranked if own.people > 1 and _is_telling(own)] or ranked
        leading = _unrelated([*ranked[:_LEADING_TOPICS], *_extremes(ranked)])
        contrasts = sorted(self._contrasts, key=lambda own: own.topic.is_theme)

        chosen = [body.of_topic[own] for own in leading]
        chosen += [part for part in opinions if self._opinions[part] not in leading]
        chosen += [self._contrasts[own] for own in contrasts[:_LEADING_DIFFERENCES]]
        chosen += self._leading_questions()
        chosen = _filled(chosen[:MOST_FINDINGS], opinions, _ROOMY)
        of_topics = [body.of_topic[own] for own in ranked]
        chosen = _filled(chosen, [*of_topics, *self._parts["questions"]], FEWEST_FINDINGS)

        sections = self.study.outline.sections
        order = [*of_topics, *(part for key in sections for part in self._parts.get(key, []))]
        section_of = {part: key for key, own in self._parts.items() for part in own}
        return sorted(chosen, key=lambda own: (sections.index(section_of[own]), order.index(own)))

    def _leading_questions(self) -> list[Part]:
        """Of many, those with a clear answer. A lone question would only repeat the topics."""
        parts, accord = self._parts["questions"], self._body.accord
        if len(parts) <= _LEADING_QUESTIONS:
            return parts if len(parts) > 1 else []
        clear = [part for part in parts if accord[part] >= _CLEAR_ANSWER]
        return sorted(clear, key=lambda part: -accord[part])[:_LEADING_QUESTIONS]

    @property
    def caution(self) -> str:
        """Says what a program made of the text, as against what the analyst settled."""
        done = "proposed the themes, and judged" if self._body.themes else "judged"
        return (
            f"A computer program {done} tone, praise and criticism. It gets some passages wrong, "
            "so take those counts as close, not exact."
        )

    def finished(self, styles: Callable[[], list[str]]) -> Report:
        """Call it once. The verdicts on style are asked for last, as they take longest."""
        study, outline = self.study, self.study.outline
        if study.base:
            self._quoter.fill()
        others = self._quoter.others
        makers: dict[str, Callable[[], list[Part]]] = {
            "quotes": lambda: [Part("Chosen by the analyst", quotes=others)] if others else [],
            "fields": lambda: appendix.field_parts(study),
            "statistics": lambda: appendix.statistics_parts(study, *self._differences),
            "methods": lambda: appendix.method_parts(study),
            "style": lambda: appendix.style_parts(styles()),
        }
        parts = self._parts | {k: make() for k, make in makers.items() if k in outline.sections}
        headings = SECTIONS | ({"themes": "Other themes"} if parts["categories"] else {})
        every = [Section(k, headings[k], parts[k], study.comment(k)) for k in outline.sections]
        every = [section for section in every if section.parts or section.comment]
        name = wording.capitalised(study.corpus.project.root.name)
        return Report(
            study.gate.label(" ".join(outline.title.split()) or name),
            self._subtitle(),
            wording.paragraphs(study.gate.text(outline.summary)),
            self.findings,
            self.caution if self.findings else "",
            [section for section in every if section.key in BODY],
            [section for section in every if section.key in APPENDIX],
        )

    def _subtitle(self) -> str:
        study = self.study
        within = f" ({study.gate.text(study.scope.condition())})" if study.scope.where else ""
        return f"What {wording.people(study.base)} said{within}"

    def remarks(self) -> list[str]:
        """What the analyst should know of a finished report, and the client need not."""
        study, outline = self.study, self.study.outline
        remarks = []
        if uncompared := appendix.uncompared(study):
            remarks.append(
                f"{uncompared} Choose the attributes in the app, under x, or list them as "
                f"`attributes` in {OUTLINE}."
            )
        compared = {value_key(split.name) for split in study.splits}
        if idle := [name for name in outline.attributes or () if value_key(name) not in compared]:
            remarks.append(
                f"{OUTLINE}: not compared, since masking leaves it out, or it is no attribute with "
                f"a few groups: {', '.join(idle)}"
            )
        used = [*chain(*study.offered.values()), *SECTIONS]
        if lost := [key for key in outline.comments if not any(is_same(key, own) for own in used)]:
            remarks.append(
                f"{OUTLINE}: the report has no place for the comment on {'; '.join(lost)}"
            )
        return remarks + lost_quotes(study.corpus, outline)


def _filled(chosen: list[Part], spare: list[Part], size: int) -> list[Part]:
    """Some parts, made up to a number from others."""
    return list(dict.fromkeys([*chosen, *spare]))[: max(size, len(chosen))]


def _is_telling(topic: Topic) -> bool:
    """Whether it is worth a finding. A verdict is only if it is a category, and has one side."""
    return topic.is_subject or (not topic.is_theme and abs(topic.tone.balance) >= _ONE_SIDED)


def _extremes(ranked: list[Topic]) -> list[Topic]:
    """The topics with the largest majority against, and for."""
    found = []
    for side in (-1, 1):
        majorities = [side * (own.tone.positive - own.tone.negative) for own in ranked]
        if max(majorities, default=0) > 1:
            found.append(ranked[majorities.index(max(majorities))])
    return found


def _unrelated(chosen: list[Topic]) -> list[Topic]:
    """Less any that is, or holds, an earlier one."""
    kept: list[Topic] = []
    for topic in chosen:
        if set(kept).isdisjoint(topic.family()):
            kept.append(topic)
    return kept
