"""Dialogs for what is counted: choosing, saving and deleting subcorpora, and hiding passages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.settings import Settings, save_setting, save_settings
from acamrit_tui.semstat.corpus.conditions import quoted
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import passages_around
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

_ACTION = "\n"  # begins the value of an option that is not the name of a subcorpus
_EXAMPLES = """
sex = f and age = 18-34
region = North, Wales or not (age >= 65)"""


def choose(session: Session, corpus: Corpus) -> None:
    saved, scope = corpus.settings.subcorpora, session.scope

    def use(*conditions: str) -> None:
        session.set_scope(replace(scope, where=conditions))

    def check_condition(text: str) -> None:
        Scope((text,)).speakers(corpus)

    def write_condition() -> None:
        hint = f"Attributes: {', '.join(corpus.people.attributes)}. For example:{_EXAMPLES}"
        prompt = Prompt(
            session, "Count the people for whom", hint, scope.condition(), check_condition
        )
        session.ask(prompt, use)

    def check_name(name: str) -> None:
        if not name or name in saved:
            raise UsageError("give a name that no other subcorpus has")

    def save(name: str) -> None:
        write = partial(save_settings, session.project, "subcorpora", {name: scope.condition()})
        session.save(write, scope=replace(scope, where=(quoted(name),)))

    def delete(name: str) -> None:
        use()
        session.save(lambda: save_settings(session.project, "subcorpora", {name: None}))

    named = [Option(name, name, condition) for name, condition in saved.items()]
    actions: dict[str, Callable[[], object]] = {
        "Everyone": use,
        "Write a condition…": write_condition,
    }
    if scope.where:
        actions["Save the one in force as…"] = lambda: session.ask(
            Prompt(session, "Name", check=check_name), save
        )
    if saved:
        actions["Delete a saved one…"] = lambda: session.ask(Picker("Delete", named), delete)

    def chosen(value: str) -> None:
        if value in saved:
            use(quoted(value))
        else:
            actions[value.removeprefix(_ACTION)]()

    everyone, *others = (Option(_ACTION + label, label) for label in actions)
    session.ask(Picker("Subcorpus", [everyone, *named, *others]), chosen)


def hide(session: Session, corpus: Corpus, token: int) -> None:
    def save(passage: str) -> None:
        session.save(
            lambda: save_setting(
                session.project, "hide", [*Settings.of(session.project).hide, passage]
            ),
            "Hidden from the counts. h in Classification shows it again.",
        )

    def pick(passages: dict[str, str]) -> None:
        options = [Option(passage, label) for label, passage in passages.items()]
        session.ask(Picker("Hide from the counts", options), save)

    session.run("hide", lambda: passages_around(corpus.text, token), pick)


def review_hidden(session: Session) -> None:
    def show_again(passage: str) -> None:
        def write() -> None:
            kept = [own for own in Settings.of(session.project).hide if own != passage]
            save_setting(session.project, "hide", kept)

        session.save(write, "It is counted again.")

    if passages := session.corpus and session.corpus.settings.hide:
        session.ask(
            Picker("Count a hidden passage again", [Option(p, p) for p in passages]), show_again
        )
    else:
        session.say("No passage is hidden. h in Concordance hides one.")
