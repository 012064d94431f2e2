"""The Postedit tab's keys, and which work while pointing at a word or in a read-only project."""

from acamrit_tui.semstat.correcting import candidates
from acamrit_tui.tui.screens.passages.coder import DECIDING_KEYS, REFINING_KEYS
from acamrit_tui.tui.widgets.keyboard import key

KEYS = [
    key("enter", "accept", "accept", "Accept the tag, and go to the next in the queue"),
    key("enter", "point_here", "this word"),
    key("1", "link_as(0)", "kind", shown_as="1-3"),
    key("2", "link_as(1)", ""),
    key("3", "link_as(2)", ""),
    key("0", "point_nowhere", "none"),
    key("escape", "stop_pointing", "cancel"),
    key("1", "pick(1)", "pick", "Pick a candidate", shown_as="1-9"),
    *(key(str(n), f"pick({n})", "") for n in range(2, candidates.MOST + 1)),
    key("t", "find_tag", "tag", "Find any other tag by typing part of its name"),
    key(
        "o", "choose_queue", "queues, categories", "Choose a category to check, or a queue of words"
    ),
    key("a", "alike", "all", "Give all tokens like this one its tag, after a preview"),
    key("u", "undo", "undo", "Undo your last correction"),
    key("g", "switch_layer", "layer", "Switch between senses and parts of speech"),
    key("l", "lexicon", "lexicon", "As a, and put the sense in the project's lexicon"),
    key("y", "redo", "redo", "Redo"),
    key("n", "next(1)", "next", "Go to the next in the queue, without accepting"),
    key("b", "next(-1)", "back", "Go back in the queue"),
    key("m", "lemma", "lemma", "Correct the lemma, here or in all like it"),
    key("i", "idiom", "idiom", "Make an idiom from this word on, or undo one"),
    key("k", "point('link')", "link", "Correct an adjective, degree or negation link"),
    key("r", "point('antecedent')", "refers", "Correct what a pronoun stands for"),
    key("d", "split", "divide", "Divide the token"),
    key("j", "join", "join", "Join the token to the next"),
    key("e", "sentence", "sentence", "Start a sentence here, or join it to the one before"),
    key("h", "history", "history", "History of corrections"),
    key("v", "quality", "check", "Quality check: review 100 sentences, and get error rates"),
    key("f", "choose_file", "file", "Go to a file"),
    *DECIDING_KEYS,
    *REFINING_KEYS,
    key("left", "step(-1)", "", "Move by a token", shown_as="← →"),
    key("right", "step(1)", ""),
    key("up", "line(-1)", ""),
    key("down", "line(1)", ""),
    key("pageup", "page(-1)", ""),
    key("pagedown", "page(1)", ""),
]

MOVES = {"step", "line", "page"}
ONLY_POINTING = {"point_here", "link_as", "point_nowhere", "stop_pointing"}
READING = {*MOVES, "next", "switch_layer", "choose_queue", "choose_file", "history", "quality"}
READING |= {"passage"}  # the journal refuses those that write


def works_while_pointing(action: str, what: str) -> bool:
    if action == "link_as":
        return what == "link"
    if action == "idiom":
        return what == "idiom"
    return action in MOVES or action in ONLY_POINTING
