"""Gathers turns into answers, and into what the interviewer said to get each.

A listener's "mm-hm" belongs to neither, and ends neither.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.arrays import Ints, Mask, ranges, run_owners, run_sums, starts_run
from acamrit_pipeline.text.tables import SENTENCE, Text, is_word
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.wording import spoken, turn_fingerprints

# How little a turn says. Each kind may also hold the words of those before it.
HESITATION, LISTENER, RECEIPT, SUBSTANCE = range(4)
_KINDS = ("hesitation", "listener", "receipt")
_MOST_SLIGHT_TOKENS = 14
_MOST_CHECK_TOKENS = 14  # in a statement that asks for a yes or no: "So you live alone."
_MOST_OPENING_TOKENS = 4  # "Okay, so, what..."
_SURVEY = "survey"  # the format whose every cell is an answer


@dataclass(frozen=True, eq=False)
class Runs:
    """Runs of turns. Each is from its first turn to its last, less any of listeners."""

    first: Ints
    last: Ints

    def __len__(self) -> int:
        return len(self.first)


@dataclass(frozen=True, eq=False)
class Talk:
    """A project's turns as prompts and answers.

    A prompt is all that interviewers say before someone answers. An answer is all that one
    respondent says before anyone else says something.
    """

    heard: Mask  # for each turn: it is not a listener's, nor empty
    in_survey: Mask  # for each turn
    prompts: Runs
    answers: Runs
    prompt_of: Ints  # for each answer, the last prompt in its file, or -1
    answer_of: Ints  # for each turn, its answer, or -1


def talk_of(corpus: Corpus) -> Talk:
    return corpus.cached("talk", lambda: _talk(corpus), lasting=True)


def prompt_text(corpus: Corpus, prompt: int) -> str:
    """All that the interviewer said in a prompt, less any hidden text."""
    text, talk, unseen = corpus.text, talk_of(corpus), hidden(corpus)
    start = text.turn_starts[talk.prompts.first[prompt]]
    stop = text.turn_starts[talk.prompts.last[prompt] + 1]
    gaps = unseen[unseen.stops.searchsorted(start, "right") : unseen.starts.searchsorted(stop)]
    shown = zip([start, *gaps.stops], [*gaps.starts, stop])
    return " ".join(spoken(text, low, high, talk.heard) for low, high in shown if low < high)


@cache
def listed(kind: str) -> frozenset[str]:
    """The entries of one kind in the lexicon."""
    entries: dict[str, list[str]] = defaultdict(list)
    for own, words in resources.rows("semstat/listening.tsv"):
        entries[own] += words.split(", ")
    return frozenset(entries[kind])


def _talk(corpus: Corpus) -> Talk:
    text = corpus.text
    documents, speakers = text.owners("turns"), text.turn_speakers
    answering = corpus.people.is_respondent[speakers]
    formats = text.documents.name.test(lambda name: _is_survey(corpus, name))
    in_survey = formats[documents]

    def listeners() -> dict[str, Mask]:
        return {"turns": _listening(text, answering, documents)}

    listening = derived.kept(corpus, "listeners", listeners, corpus.people.is_respondent)["turns"]
    heard = (text.turns.length > 0) & (in_survey | ~listening)

    turns = np.flatnonzero(heard)
    holder = np.where(answering, speakers, -1 - documents)[turns]  # interviewers speak as one
    begins = starts_run(holder) | in_survey[turns]
    first, last = turns[begins], turns[np.roll(begins, -1)]
    is_answer = answering[first]
    prompts, answers = (Runs(first[own], last[own]) for own in (~is_answer, is_answer))

    prompt_of = prompts.first.searchsorted(answers.first) - 1
    asking = np.r_[prompts.last, 0][prompt_of]
    prompt_of[documents[asking] != documents[answers.first]] = -1
    prompt_of[in_survey[answers.first] & (asking != answers.first - 1)] = -1
    answer_of = np.full(len(heard), -1, np.int32)
    answer_of[heard & answering] = np.cumsum(begins[answering[turns]]) - 1
    return Talk(heard, in_survey, prompts, answers, prompt_of, answer_of)


def _is_survey(corpus: Corpus, name: str) -> bool:
    entry = corpus.manifest.entries.get(name)
    return entry is not None and entry.format == _SURVEY


def _listening(text: Text, answering: Mask, documents: Ints) -> Mask:
    """For each turn, whether its speaker is only listening to someone else."""
    weight, speakers = _weights(text), text.turn_speakers
    slight = weight <= np.where(answering, LISTENER, RECEIPT)
    full, doubtful = np.flatnonzero(~slight), np.flatnonzero(slight & answering)
    if not len(full):
        return slight & ~answering
    places = full.searchsorted(doubtful)
    before, after = full.take(places - 1, mode="clip"), full.take(places, mode="clip")
    is_after_talk = (before < doubtful) & (documents[before] == documents[doubtful])
    has_floor = (speakers[before] == speakers[doubtful]) | (speakers[after] == speakers[doubtful])
    is_check = ~answering[before] & (text.turns.length[before] <= _MOST_CHECK_TOKENS)
    replies = (weight[doubtful] > HESITATION) & (is_check | _asks(text, before))
    says_no_more = np.bincount(speakers[full], minlength=len(text.speakers)) == 0
    is_sole_reply = says_no_more[speakers[doubtful]] & ~answering[before]
    slight[doubtful] = is_after_talk & ~(has_floor | replies | is_sole_reply)
    return slight


def _weights(text: Text) -> Ints:
    """For each turn, how little it says: HESITATION, LISTENER, RECEIPT or SUBSTANCE."""
    words, lengths = text.tokens.word, text.turns.length
    known = {word for kind in _KINDS for entry in listed(kind) for word in entry.split()}
    short = np.flatnonzero(lengths <= _MOST_SLIGHT_TOKENS)
    own = words[ranges(text.turn_starts[short], lengths[short])]
    others = own.test(lambda word: word not in known and is_word(word))
    short = short[run_sums(others.view(np.uint8), lengths[short]) == 0]
    _, examples, kinds = np.unique(
        turn_fingerprints(text, short), return_index=True, return_inverse=True
    )
    said = (words[slice(*text.turn_starts[turn : turn + 2])].tolist() for turn in short[examples])
    weights = np.full(len(lengths), SUBSTANCE, np.uint8)
    weights[short] = np.array(list(map(_weight, said)), np.uint8)[kinds]
    return weights


def _weight(tokens: list[str]) -> int:
    said = "".join(f"{token} " for token in tokens if is_word(token))
    fitting = (weight for weight in range(SUBSTANCE) if _pattern(weight).fullmatch(said))
    return next(fitting, SUBSTANCE)


@cache
def _pattern(weight: int) -> re.Pattern[str]:
    entries = sorted(entry for kind in _KINDS[: weight + 1] for entry in listed(kind))
    return re.compile(f"(?:(?:{'|'.join(map(re.escape, entries))}) )*")


def _asks(text: Text, turns: Ints) -> Mask:
    """Whether each turn has a question or a request in it."""
    distinct, places = np.unique(turns, return_inverse=True)
    lengths = text.turns.length[distinct]
    rows = ranges(text.turn_starts[distinct], lengths)
    asking = np.bincount(run_owners(lengths)[asking_tokens(text, rows)], minlength=len(distinct))
    return (asking > 0)[places]


def asking_tokens(text: Text, rows: Ints) -> Mask:
    """Among the tokens of whole turns: each question mark, and each word that opens a question."""
    words = text.tokens.word[rows]
    skipped = listed("hesitation") | listed("listener")
    is_preface = words.test(lambda word: word in skipped or not is_word(word))
    opening = text.tokens.boundary[rows] >= SENTENCE
    for _ in range(_MOST_OPENING_TOKENS):
        opening[1:] |= (opening & is_preface)[:-1]
    return (opening & words.isin(listed("asks"))) | words.test(lambda word: "?" in word)
