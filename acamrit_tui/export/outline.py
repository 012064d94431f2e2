"""report.toml: what the analyst has written for the report, and chosen to be in it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from acamrit_pipeline.errors import InputError, UsageError
from acamrit_pipeline.project.folder import OUTLINE, Project
from acamrit_pipeline.project.settings import editing_toml, line_of, read_toml
from acamrit_tui.semstat.corpus import remembered
from acamrit_tui.semstat.corpus.corpus import Corpus

VERSION = 1
MAX_TITLE, MAX_TEXT = 200, 20_000  # characters
# Each section's key and heading, in the usual order.
BODY = {
    "categories": "What people raised",
    "themes": "Themes",
    "opinions": "Likes and dislikes",
    "questions": "Question by question",
    "groups": "Differences between groups",
    "quotes": "Other quotes",
    "sample": "Who took part",
}
APPENDIX = {
    "fields": "Semantic fields",
    "style": "How the groups talk",
    "statistics": "Statistics",
    "methods": "Methods",
}
SECTIONS = BODY | APPENDIX
_QUOTED = re.compile(r"""(?<!\w)["“‘'](\w.{0,600}?)["”’'](?!\w)""")
_FEWEST_QUOTED = 4  # words; fewer are a name for something
_SHAPES: dict[type, str] = {str: "text", list: "a list of texts", dict: "a table of texts"}
_SETTINGS: dict[str, type] = {
    **dict.fromkeys(("title", "summary", "template"), str),
    **dict.fromkeys(("sections", "attributes", "leave_out"), list),
    "comments": dict,
}


@dataclass
class Outline:
    """The analyst's part of the report.

    A key is a section's, or that of one thing in it, such as `category: Price`.
    """

    title: str = ""
    summary: str = ""
    template: str = ""  # a PowerPoint file in the project
    sections: list[str] = field(default_factory=lambda: list(SECTIONS))  # those shown, in order
    attributes: list[str] | None = None  # the same; None leaves the choice to the product
    leave_out: list[str] = field(default_factory=list)  # keys
    comments: dict[str, str] = field(default_factory=dict)  # by key

    @classmethod
    def of(cls, project: Project) -> Outline:
        source, values = read_toml(project, OUTLINE, VERSION)
        for key, value in values.items():
            if _SETTINGS.get(key) is list and isinstance(value, str):
                values[key] = value = [value]
            if problem := problem_with(key, value):
                raise InputError(OUTLINE, problem, line_of(source, key))
        outline = cls(**values)
        sections = dict.fromkeys(key.strip().lower() for key in outline.sections)
        outline.sections = sorted(sections, key=APPENDIX.__contains__)
        return outline

    def comment(self, key: str) -> str:
        return next((text for own, text in self.comments.items() if is_same(own, key)), "")

    def set_comment(self, key: str, text: str) -> None:
        others = {own: old for own, old in self.comments.items() if not is_same(own, key)}
        self.comments = others | {key: text}

    def shows(self, key: str) -> bool:
        return not any(is_same(own, key) for own in self.leave_out)


def is_same(key: str, other: str) -> bool:
    """Whether two keys differ only in case and spacing."""
    return "".join(key.casefold().split()) == "".join(other.casefold().split())


def problem_with(key: str, value: Any) -> str:
    """Why a setting cannot have a value, or nothing if it can."""
    if key not in _SETTINGS:
        return f"no setting is called {key!r}; they are {', '.join(_SETTINGS)}"
    texts = [*value.values()] if isinstance(value, dict) else value
    texts = texts if isinstance(texts, list) else [texts]
    if type(value) is not _SETTINGS[key] or not all(isinstance(text, str) for text in texts):
        return f"{key} must be {_SHAPES[_SETTINGS[key]]} in quotes"
    limit = MAX_TITLE if key == "title" else MAX_TEXT
    if any(len(text) > limit for text in texts):
        return f"{key} is over the limit of {limit:,} characters"
    unknown = [own for own in texts if key == "sections" and own.strip().lower() not in SECTIONS]
    if unknown:
        return f"no section is called {unknown[0]!r}; they are {', '.join(SECTIONS)}"
    return ""


def check(key: str, value: Any) -> None:
    if problem := problem_with(key, value):
        raise UsageError(problem)


def save(project: Project, key: str, value: str | list[str]) -> None:
    """Change one setting, and keep the rest of the file as it is."""
    check(key, value)
    with editing_toml(project, OUTLINE, VERSION) as document:
        document[key] = value if isinstance(value, list) else _as_toml(value)


def save_comment(project: Project, key: str, text: str) -> None:
    """An empty text takes the comment away."""
    check("comments", {key: text})
    with editing_toml(project, OUTLINE, VERSION) as document:
        document.setdefault("comments", {})
        for own in [own for own in document["comments"] if is_same(own, key)]:
            del document["comments"][own]
        if text:
            document["comments"][key] = _as_toml(text)


def lost_quotes(corpus: Corpus, outline: Outline) -> list[str]:
    """A warning for each thing in quotation marks that nobody in the project says."""
    texts = [outline.title, outline.summary, *outline.comments.values()]
    found = (own.strip(" .,") for text in texts for own in _QUOTED.findall(text))
    quoted = [own for own in found if len(own.split()) >= _FEWEST_QUOTED]
    return [
        f"{OUTLINE} quotes “{own}”, which is in no transcript."
        for own in quoted
        if not len(remembered.occurrences(corpus.text, own)[0])
    ]


def left_by_forget(project: Project) -> list[str]:
    """What `forget` says of the analyst's own words, which it never changes."""
    try:
        own = Outline.of(project)
    except InputError as error:  # which must not stop anyone from being forgotten
        return [f"Not looked at, so read it yourself: {error}"]
    if not (own.title or own.summary or own.comments):
        return []
    lost = lost_quotes(Corpus.open(project, upkeep=False), own) if project.scan().files else []
    advice = "Read its title, summary and comments for the names and words of anyone who has gone."
    return [f"{OUTLINE} is yours to change. {advice}", *lost]


def _as_toml(text: str) -> Any:
    import tomlkit

    return tomlkit.string(text, multiline="\n" in text)
