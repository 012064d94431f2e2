"""The Profile's view of semantic fields, words and other counts, against a norm."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import BindingType

from acamrit_pipeline.project.settings import save_setting
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.domain import domain_codes
from acamrit_tui.semstat import norms
from acamrit_tui.semstat.profiles import domain
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.tui.screens.categorise import Unmapped
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.messages import ShowLines
from acamrit_tui.tui.session.search import Search
from acamrit_tui.tui.tabs.counts import Counter, CountsTab
from acamrit_tui.tui.widgets.dialogs import Option, Picker
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable

_GIVE_WAY, _ROOM_FOR_ALL = ("share", "chi2"), 100


class ProfileTab(CountsTab):
    """The view of what people talked about, against a norm."""

    TITLE, KEY, NAME = "Profile", "P", "Fields and words"
    HELP = (
        "How often each semantic field or word is used, and by how many people, beside a norm of "
        "ordinary talk. Rows marked * differ from the norm across people, and come first; "
        'χ² treats words as independent, so trust the mark. "not Good" counts negated uses.'
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "lines", "lines", "The lines behind this row"),
        key("n", "norm", "", "Choose the norm"),
        key("N", "save_norm", "", "Save the subcorpus in force as a norm"),
        key("d", "domain", "", "Set the domain: the fields that an ambiguous word should favour"),
        key("m", "unmapped", "", "What the categories miss: the words and fields that are in none"),
    ]

    def counter(self, spec: ProfileSpec) -> Counter:
        return lambda corpus, scope: profile(corpus, scope, spec)

    def caption(self, listing: Listing) -> str:
        return (
            f"{super().caption(listing)} (norm: {self.view.spec.norm or self.corpus.settings.norm})"
        )

    def is_shown(self, column: Column, listing: Listing) -> bool:
        """On a narrow screen, two figures go to the line below, to leave a field's words room."""
        has_words = any(own.key == "words" for own in listing.columns)
        is_crowded = has_words and self.app.size.width < _ROOM_FOR_ALL
        return column.brief and not (is_crowded and column.key in _GIVE_WAY)

    def note(self, row: Row) -> str:
        hidden = {c.key: c for c in self.table.listing.columns if not c.brief}
        if row and hidden.keys() >= {*_GIVE_WAY}:
            share, chi_squared = (hidden[key].text(row) for key in _GIVE_WAY)
            return f"{share}% of words, χ² {chi_squared}. {super().note(row)}"
        return super().note(row)

    def action_lines(self) -> None:
        self.table.action_choose()

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        spec, item = self.view.spec, event.row["item"]
        self.session.post(ShowLines(Search.behind(spec, item)))

    def action_norm(self) -> None:
        def choose(found: dict[str, str]) -> None:
            options = [Option(name, name, kind) for name, kind in found.items()]
            current = self.view.spec.norm or self.corpus.settings.norm
            picker = Picker("Norm", options, current, new="the path of a project or word list")
            self.session.ask(picker, lambda name: self.respecify(norm=name))

        self.work(lambda: norms.available(self.session.project), choose)

    def action_save_norm(self) -> None:
        corpus, scope = self.corpus, self.session.scope
        prompt = Prompt(
            self.session,
            f"Save {scope.describe()} as a norm called",
            "It goes in the project's norms folder, as counts.",
            check=lambda name: norms.save(corpus, scope, name),
        )
        self.session.ask(prompt, lambda name: self.session.say(f"Saved the norm {name}."))

    def action_domain(self) -> None:
        corpus, session = self.corpus, self.session

        def ask(suggested: list[str]) -> None:
            named = "".join(f"\n  {code}  {tagset.name(code)}" for code in suggested)
            hint = "Codes, split by spaces. The project is tagged again."
            if suggested:
                hint += f" Its text suggests:{named}"
            value = " ".join(corpus.settings.domain or suggested)
            prompt = Prompt(session, "Domain", hint, value, lambda text: domain_codes(text.split()))
            session.ask(prompt, save)

        def save(text: str) -> None:
            session.save(lambda: save_setting(session.project, "domain", text.split()))

        self.work(lambda: domain.suggested(corpus), ask)

    def action_unmapped(self) -> None:
        self.session.show(Unmapped(self.session))
