"""The sections on groups of people: how they differ, and who took part."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct_counts
from acamrit_tui.export.privacy.attributes import OTHER, SEVERAL
from acamrit_tui.export.report import wording
from acamrit_tui.export.report.description import MUTED, PLAIN, Bar, Chart, Part
from acamrit_tui.export.report.differences import Difference
from acamrit_tui.export.report.quoting import Quoter, Wish, illustrating
from acamrit_tui.export.report.study import SMALLEST_GROUP, Study
from acamrit_tui.export.report.wording import capitalised, figure, quoted
from acamrit_tui.semstat.passages.tone import signs, tone_of

_MOST_PARTS, _MOST_TOPICS = 12, 4  # the other differences are in the appendix
_MOST_QUOTES = 3
_NEARLY_ALL, _NOT_MOST = 0.8, 0.6  # of those who raised a topic; of all the people


def contrasts(study: Study, found: Sequence[Difference]) -> list[list[Difference]]:
    """What sets each group apart, clearest first. Of two groups that lead on a topic, the first."""
    clearest: dict[str, Difference] = {}
    for own in found:
        clearest.setdefault(own.key, own)
    by_group = defaultdict(list)
    for key, own in clearest.items():
        if study.offers("groups", key):
            by_group[own.split, own.group, own.is_of_tone].append(own)
    ranked = (sorted(own, key=lambda one: one.topic.is_theme) for own in by_group.values())
    return [own[:_MOST_TOPICS] for own in ranked][:_MOST_PARTS]


def concentration(study: Study, found: Difference) -> str:
    """Such as ", nearly all of them women", if one group has so many of those who raised it."""
    count, raised = found.counts[found.group], found.topic.people
    is_large = found.bases[found.group] > _NOT_MOST * sum(found.bases)
    if found.is_of_tone or is_large or count < _NEARLY_ALL * raised:
        return ""
    name = _names(study, found)[found.group]
    name = name if name.startswith(wording.UNNAMED) else name.removeprefix("people ")
    return f", {'all' if count == raised else 'nearly all'} of them {name}"


def contrast_part(study: Study, quoter: Quoter, found: Sequence[Difference]) -> Part:
    """One topic has a bar for each group; several have one for this group and one for the rest."""
    first = found[0]
    attribute, labels = study.gate.label(first.split.name), study.group_labels(first.split)
    headings = [wording.group_heading(attribute, label) for label in labels]
    others = _other_groups(first)
    sides = {headings[n]: [n] for n, base in enumerate(first.bases) if base >= SMALLEST_GROUP}
    has_small = len(sides) <= len(others)
    if found[1:]:
        rest = headings[others[0]] if len(others) == 1 else "Others"
        sides, has_small = {headings[first.group]: [first.group], rest: others}, False
    bars = [
        _bar(study, quoter, own, f"{own.topic.label}: {name}" if found[1:] else name, groups)
        for own in found
        for name, groups in sides.items()
    ]
    speaker = capitalised(wording.group_names(attribute, labels[first.group])[1])
    quotes = Wish(first.topic.numbers, speaker=speaker)
    for own in found[:_MOST_QUOTES] if found[1:] else [first, first]:
        numbers = _passages(study, own, [own.group])
        sign = illustrating(tone_of(study.corpus, numbers))[0]
        quoter.one_more(quotes, numbers, sign, own.topic.cues)
    heading = f"{wording.attribute_heading(attribute)}: {labels[first.group]}".replace("?:", "?")
    counted = "were negative, of those who raised it" if first.is_of_tone else "raised it"
    small = f"Groups of under {SMALLEST_GROUP} people are counted, but have no bar."
    return Part(
        f"{heading}, by tone" if first.is_of_tone else heading,
        _statement(study, found),
        [small] if has_small else [],
        Chart(f"The share of each group who {counted}", bars, 100, ("% of the group",)),
        quotes=quotes.chosen,
        comment=[paragraph for own in found for paragraph in study.comment(own.key)],
    )


def _other_groups(found: Difference) -> list[int]:
    return [n for n, base in enumerate(found.bases) if base and n != found.group]


def _names(study: Study, found: Difference) -> list[str]:
    attribute = study.gate.label(found.split.name)
    return [wording.group_names(attribute, own)[0] for own in study.group_labels(found.split)]


def _passages(study: Study, found: Difference, groups: list[int]) -> Ints:
    numbers = found.topic.numbers
    is_counted = np.isin(study.group_of(found.split)[numbers], groups)
    if found.is_of_tone:
        is_counted &= signs(study.corpus)[numbers] < 0
    return numbers[is_counted]


def _bar(study: Study, quoter: Quoter, found: Difference, label: str, groups: list[int]) -> Bar:
    count, base = (sum(own[n] for n in groups) for own in (found.counts, found.bases))
    return Bar(
        capitalised(label),
        (round(100 * count / max(base, 1), 1),),
        f"{count:,} of {base:,}{wording.share(count, base)}",
        quoter.behind(_passages(study, found, groups), found.topic.cues),
        PLAIN if found.group in groups else MUTED,
    )


def _statement(study: Study, found: Sequence[Difference]) -> str:
    first, names, others = found[0], _names(study, found[0]), _other_groups(found[0])
    is_named = len(others) == 1 and not names[others[0]].startswith(wording.UNNAMED)
    verb, who = ("be negative about", " who raised it") if first.is_of_tone else ("raise", "")
    figures = wording.against(
        (first.counts[first.group], first.bases[first.group]), first.others, who
    )
    more = wording.listed([quoted(one.topic.label) for one in found[1:]])
    also = f", and also {more}" if more else ""
    return (
        f"{capitalised(names[first.group])} were more likely than "
        f"{names[others[0]] if is_named else 'others'} to {verb} {quoted(first.topic.label)} "
        f"({figures}){also}."
    )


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
            parts.append(Part(wording.attribute_heading(attribute), chart=chart))
    return parts
