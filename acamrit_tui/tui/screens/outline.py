"""The report's editor: its title and summary, and what it holds, in what order, with comments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import BindingType

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import OUTLINE
from acamrit_tui.export import outline, splits
from acamrit_tui.export.outline import APPENDIX, SECTIONS, Outline, is_same
from acamrit_tui.export.privacy.gate import MaskingGate
from acamrit_tui.export.report.describing import Draft
from acamrit_tui.export.report.study import Study
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.screens.writing import TextEditor
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker
from acamrit_tui.tui.widgets.keyboard import key

SETTING, SECTION, ITEM, ATTRIBUTE = "setting", "section", "item", "attribute"
_COLUMNS = [Column("label", ""), Column("text", "", "quote")]
_SETTINGS = {"title": "Title", "summary": "Summary", "template": "PowerPoint template"}
_HINTS = {
    SETTING: f"All of this is saved in {OUTLINE}, and goes into every later export.",
    SECTION: "A section with nothing to say is left out, even if it is ticked.",
    ITEM: "What is not ticked is left out of the findings too. The tables keep it.",
    ATTRIBUTE: "Groups are compared by those ticked, and quotes give the first few.",
}
_ROWS_OF = {  # the kinds of row that each action is for
    "tick": (SECTION, ITEM, ATTRIBUTE),
    "move": (SECTION, ATTRIBUTE),
    "write": (SETTING, SECTION, ITEM),
}


class Contents(NamedTuple):
    """What a report could hold, which takes a moment to find."""

    items: dict[str, list[str]]  # their keys, by section
    attributes: list[str]  # those that are compared come first
    compared: list[str]

    @classmethod
    def of(cls, corpus: Corpus, scope: Scope) -> Contents:
        study = Draft(Study(MaskingGate(corpus), scope)).study
        compared = [split.name for split in study.splits]
        offered = dict.fromkeys([*compared, *splits.offered(study.gate)])
        return cls(study.offered, list(offered), compared)


def edit_outline(session: Session, export: Callable[[], None]) -> None:
    session.run(
        "outline",
        lambda: Outline.of(session.project),
        lambda found: session.show(OutlineScreen(session, found, export)),
    )


class OutlineScreen(Browser):
    """A browser of the report's outline. A change shows at once, and is then saved."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "write", "write"),
        key("space", "tick", "show or not"),
        key("minus", "move(-1)", "earlier"),
        key("plus,equals_sign", "move(1)", "later"),
    ]

    def __init__(self, session: Session, found: Outline, export: Callable[[], None]) -> None:
        self.session, self.outline, self._export = session, found, export
        self._contents = Contents({}, [], [])
        self._sections = sorted(
            dict.fromkeys([*found.sections, *SECTIONS]), key=APPENDIX.__contains__
        )
        super().__init__(self._listing())

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        if corpus := self.session.corpus:
            self.session.run(
                "outline", partial(Contents.of, corpus, self.session.scope), self._fill
            )

    def _fill(self, contents: Contents) -> None:
        """Attributes that are on screen stay as they are: the user may have changed them since."""
        if self.is_open:
            known = self._contents if self._contents.attributes else contents
            self._contents = known._replace(items=contents.items)
            self._show()

    def _listing(self) -> Listing:
        return Listing.of("The report", _COLUMNS, list(self._rows()))

    def _rows(self) -> Iterator[Row]:
        own = self.outline
        for name, label in _SETTINGS.items():
            yield _row(SETTING, name, label, getattr(own, name))
        for section in self._sections:
            heading = ("Appendix: " if section in APPENDIX else "") + SECTIONS[section]
            is_shown = section in own.sections
            yield _row(SECTION, section, _ticked(heading, is_shown), own.comment(section))
            for item in self._contents.items.get(section, []) if is_shown else []:
                label = "    " + _ticked(item.partition(": ")[2], own.shows(item))
                yield _row(ITEM, item, label, own.comment(item))
        for name in self._contents.attributes:
            label = _ticked(f"Attribute: {name}", name in self._contents.compared)
            yield _row(ATTRIBUTE, name, label, "")

    def _show(self) -> None:
        """The cursor stays on the same thing, wherever that now is."""
        at, listing = self.table.row or {}, self._listing()
        places = (n for n, row in enumerate(listing) if row["id"] == at.get("id"))
        self.table.show(listing, next(places, self.table.cursor))

    def _save(self, write: Callable[[], None]) -> None:
        self._show()
        self.session.run(None, write, lambda _: None)

    def _save_setting(self, name: str, value: str | list[str]) -> None:
        setattr(self.outline, name, value)
        self._save(partial(outline.save, self.session.project, name, value))

    @property
    def _at(self) -> tuple[str, str]:
        """The kind and the name of the row under the cursor."""
        kind, name = (self.table.row or {"id": (SETTING, "title")})["id"]
        return kind, name

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._at[0] in _ROWS_OF[action] if action in _ROWS_OF else action != "choose"

    def details(self, row: Row | None) -> Sequence[str]:
        return [row["text"] or _HINTS[row["id"][0]]] if row else []

    def on_virtual_table_moved(self) -> None:
        self.show_keys()

    def on_virtual_table_chosen(self) -> None:  # type: ignore[override]
        self.action_write()

    def action_export(self) -> None:
        self.dismiss(None)
        self._export()

    def action_tick(self) -> None:
        (kind, name), own = self._at, self.outline
        if kind == ITEM:
            others = [key for key in own.leave_out if not is_same(key, name)]
            self._save_setting("leave_out", [*others, name] if own.shows(name) else others)
        else:
            ticked = self._lists(kind)[1]
            if name in ticked:
                ticked.remove(name)
            else:
                ticked.append(name)
            self._save_order(kind)
        self.follow()

    def action_move(self, step: int) -> None:
        kind, name = self._at
        order = self._lists(kind)[0]
        place = order.index(name)
        if 0 <= place + step < len(order):
            order.insert(place + step, order.pop(place))
            self._sections.sort(key=APPENDIX.__contains__)
            self._save_order(kind)

    def _lists(self, kind: str) -> tuple[list[str], list[str]]:
        """All the sections or attributes in their order, and those that are ticked."""
        if kind == SECTION:
            return self._sections, self.outline.sections
        return self._contents.attributes, self._contents.compared

    def _save_order(self, kind: str) -> None:
        order, ticked = self._lists(kind)
        self._save_setting(f"{kind}s", [name for name in order if name in ticked])

    def action_write(self) -> None:
        (kind, name), session = self._at, self.session
        save = partial(self._save_setting, name)
        if kind in (SECTION, ITEM):
            heading = f"Your comment on {SECTIONS.get(name, name)}"
            editor = TextEditor(heading, self.outline.comment(name), _within_limit)
            session.ask(editor, partial(self._save_comment, name))
        elif (kind, name) == (SETTING, "title"):
            check = partial(outline.check, name)
            session.ask(Prompt(session, "The title", "", self.outline.title, check), save)
        elif (kind, name) == (SETTING, "summary"):
            heading = "Your summary, which opens the report"
            session.ask(TextEditor(heading, self.outline.summary, _within_limit), save)
        elif kind == SETTING:
            session.run("outline templates", self._templates, self._pick_template)

    def _save_comment(self, name: str, text: str) -> None:
        self.outline.set_comment(name, text)
        self._save(partial(outline.save_comment, self.session.project, name, text))

    def _templates(self) -> list[Option]:
        names = sorted(
            path.name for path in self.session.project.root.glob("[!.~]*.[pP][pPoO][tT][xX]")
        )
        return [Option("", "None", "plain slides"), *(Option(name, name) for name in names)]

    def _pick_template(self, options: list[Option]) -> None:
        def check(name: str) -> str:
            from acamrit_tui.export.report.formats.template import template_of  # slow to import

            template_of(self.session.project, name)
            return name

        def chosen(name: str) -> None:
            self.session.run(None, partial(check, name), partial(self._save_setting, "template"))

        heading = "A .pptx or .potx file in the project's folder"
        self.session.ask(Picker(heading, options, self.outline.template, "this path"), chosen)


def _within_limit(text: str) -> str:
    if len(text) > outline.MAX_TEXT:
        raise UsageError(f"Over the limit of {outline.MAX_TEXT:,} characters.")
    return text.strip()


def _row(kind: str, name: str, label: str, text: str) -> Row:
    return {"id": (kind, name), "label": label, "text": text}


def _ticked(label: str, is_ticked: bool) -> str:
    return f"[{'x' if is_ticked else ' '}] {label}"
