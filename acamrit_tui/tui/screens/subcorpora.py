"""Dialogs for what is counted: choosing, saving and deleting subcorpora, and hiding passages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.settings import Settings, save_setting, save_settings
from acamrit_tui.semstat.corpus import hidden
from acamrit_tui.semstat.corpus.conditions import quoted
from acamrit_tui.semstat.corpus.context import document_turns, turn_at
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import HIDE, Decision, drop_set_aside, set_aside
from acamrit_tui.semstat.corpus.questions import QUESTION
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

_ACTION = "\n"  # begins the value of an option that is not the name of a subcorpus
_EVERYWHERE = "This sentence, in every file"
_HIDDEN = "Hidden from counts and exports. h in Classification shows it again."
_SHOWN = "It is counted again."
_OPENING_TOKENS = 16
_EXAMPLES = """
sex = f and age = 18-34
region = North, Wales or not (age >= 65)
question = 2-4"""


def choose(session: Session, corpus: Corpus) -> None:
    saved, scope = corpus.settings.subcorpora, session.scope

    def use(*conditions: str) -> None:
        session.set_scope(replace(scope, where=conditions))

    def check_condition(text: str) -> None:
        Scope((text,)).speakers(corpus)

    def write_condition() -> None:
        names = ", ".join([*corpus.people.attributes, QUESTION])
        hint = f"Attributes: {names}. For example:{_EXAMPLES}"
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
    """One place is hidden by a decision, and a sentence wherever it is said by the settings."""
    text = corpus.text

    def hide_everywhere(start: int, stop: int) -> None:
        entries = [*Settings.of(session.project).hide, hidden.as_entry(text, start, stop)]
        save_setting(session.project, "hide", entries)

    def pick(stretches: dict[str, tuple[int, int]]) -> None:
        def chosen(label: str) -> None:
            if label == _EVERYWHERE:
                session.save(partial(hide_everywhere, *stretches[hidden.SENTENCE_HERE]), _HIDDEN)
            else:
                decisions = [Decision(HIDE, *stretches[label])]
                session.correct(
                    text,
                    lambda editor: editor.decide(decisions, "hid a passage"),
                    lambda _: session.say(_HIDDEN),
                )

        first, *others = stretches
        options = [Option(label, label) for label in (first, _EVERYWHERE, *others)]
        session.ask(Picker("Hide from counts and exports", options), chosen)

    session.run("hide", lambda: hidden.stretches_around(text, token), pick)


def review_hidden(session: Session, corpus: Corpus) -> None:
    text = corpus.text

    def remove_entry(entry: str) -> None:
        def write() -> None:
            kept = [own for own in Settings.of(session.project).hide if own != entry]
            save_setting(session.project, "hide", kept)

        session.save(write, _SHOWN)

    def take_back(start: int, stop: int) -> None:
        decisions = [Decision(HIDE, start, stop, value="")]
        session.correct(
            text,
            lambda editor: editor.decide(decisions, "showed a passage again"),
            lambda _: session.say(_SHOWN),
        )

    def drop_lost(quote: str) -> None:
        def drop(editor: Editor) -> str:
            drop_set_aside(editor.corpus, lambda w: (w.kind, w.anchor.quote) == (HIDE, quote))
            return "It no longer stops exports."

        session.correct(text, drop, session.say)

    def choices() -> list[tuple[str, str, Callable[[], None]]]:
        """Each passage's words, a remark, and how to show it again."""
        found: list[tuple[str, str, Callable[[], None]]] = [
            (
                own.entry.text,
                "not found" if own.is_lost else "",
                partial(remove_entry, own.entry.text),
            )
            for own in corpus.remembered.hidden
        ]
        hits = hidden.by_decision(corpus)
        for start, stop in zip(hits.starts.tolist(), hits.stops.tolist()):
            words = hidden.as_entry(text, start, min(stop, start + _OPENING_TOKENS))
            file = text.documents.name.at(document_turns(corpus, turn_at(text, start))[0])
            found.append((f"{file}: {words}", "", partial(take_back, start, stop)))
        lost = set_aside(corpus, HIDE).files_and_quotes()
        return found + [
            (f"{f}: {quote}", "not found", partial(drop_lost, quote)) for f, quote in lost
        ]

    def pick(found: list[tuple[str, str, Callable[[], None]]]) -> None:
        if options := [Option(str(n), words, remark) for n, (words, remark, _) in enumerate(found)]:
            session.ask(
                Picker("Count a hidden passage again", options), lambda n: found[int(n)][2]()
            )
        else:
            session.say("No passage is hidden. h in Concordance hides one.")

    session.run("hide", choices, pick)
