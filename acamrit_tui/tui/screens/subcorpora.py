"""Dialogs for what is counted: choosing, saving and deleting subcorpora, and hiding passages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.settings import Settings, save_setting, save_settings
from acamrit_tui.semstat.corpus.conditions import quoted
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import passages_around
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.tui.widgets.dialogs import Option, Picker, Prompt

if TYPE_CHECKING:
    from acamrit_tui.tui.app import AcamritApp

_EXAMPLES = """
sex = f and age = 18-34
region = North, Wales or not (age >= 65)"""


def choose(app: AcamritApp, corpus: Corpus) -> None:
    saved, scope = corpus.settings.subcorpora, app.scope

    def use(*conditions: str) -> None:
        app.set_scope(replace(scope, where=conditions))

    def write_condition() -> None:
        hint = f"Attributes: {', '.join(corpus.people.attributes)}. For example:{_EXAMPLES}"
        check = lambda text: Scope((text,)).speakers(corpus)  # noqa: E731
        app.ask(Prompt("Count the people for whom", hint, scope.condition(), check), use)

    def check_name(name: str) -> None:
        if not name or name in saved:
            raise UsageError("give a name that no other subcorpus has")

    def save(name: str) -> None:
        write = partial(save_settings, app.project, "subcorpora", {name: scope.condition()})
        app.save(write, scope=replace(scope, where=(quoted(name),)))

    def delete(name: str) -> None:
        use()
        app.save(lambda: save_settings(app.project, "subcorpora", {name: None}))

    named = [Option(name, name, condition) for name, condition in saved.items()]
    actions: dict[str, Callable[[], object]] = {
        "Everyone": use,
        "Write a condition…": write_condition,
        "Save the one in force as…": lambda: app.ask(Prompt("Name", check=check_name), save),
        "Delete a saved one…": lambda: app.ask(Picker("Delete", named), delete),
    }
    usable = [True, True, bool(scope.where), bool(saved)]
    options = [Option(f"\n{label}", label) for label, can in zip(actions, usable) if can]
    app.ask(
        Picker("Subcorpus", [options[0], *named, *options[1:]]),
        lambda value: use(quoted(value)) if value in saved else actions[value[1:]](),
    )


def hide(app: AcamritApp, corpus: Corpus, token: int) -> None:
    def save(passage: str) -> None:
        app.save(
            lambda: save_setting(app.project, "hide", [*Settings.of(app.project).hide, passage]),
            "Hidden from the counts. h in Classification shows it again.",
        )

    def pick(passages: dict[str, str]) -> None:
        options = [Option(passage, label) for label, passage in passages.items()]
        app.ask(Picker("Hide from the counts", options), save)

    app.jobs.run("hide", lambda: passages_around(corpus.text, token), pick, app.complain)


def review_hidden(app: AcamritApp) -> None:
    def show_again(passage: str) -> None:
        def write() -> None:
            kept = [own for own in Settings.of(app.project).hide if own != passage]
            save_setting(app.project, "hide", kept)

        app.save(write, "It is counted again.")

    if passages := app.corpus and app.corpus.settings.hide:
        app.ask(
            Picker("Count a hidden passage again", [Option(p, p) for p in passages]), show_again
        )
    else:
        app.say("No passage is hidden. h in Concordance hides one.")
