"""What a question adds to its answer: a side, as in "What could be better?", and a topic."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.arrays import Ints, Mask, mask_of, ranges, run_owners, starts_run
from acamrit_pipeline.text.tables import SENTENCE, Tokens, is_word
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.corpus.wording import fingerprints

_MOST_ASKED_TOKENS = 60  # the end of a prompt, which holds the question
_MOST_OPENING_TOKENS = 9
_MOST_ASSENT_TOKENS = 5  # "No, not really."
_MOST_TOPIC_TOKENS = 6


@dataclass(frozen=True, eq=False)
class Leanings:
    """For each passage, how it stands to its question. Only an answer's first passage leans."""

    side: Ints  # 1 if its question asks for praise, -1 if for blame, else 0
    verdict: Ints  # 1 or -1 if it opens by settling the matter ("Yes", "Nothing"), else 0
    is_settled: Mask  # it is so short that its verdict is all that it means
    is_closed: Mask  # its question asks for a yes or a no
    is_void: Mask  # it declines to answer: "n/a"
    prompt: Ints  # its place in `Talk.prompts`, or -1


def leanings_of(corpus: Corpus) -> Leanings:
    return corpus.cached("leanings", lambda: _leanings(corpus), lasting=True, decisions=SHAPED_BY)


@cache
def pattern(kind: str) -> re.Pattern[str]:
    """The lexicon's expressions of one kind, as one that matches whole tokens."""
    own = [text for its_kind, text in resources.rows("semstat/leanings.tsv") if its_kind == kind]
    joined = "|".join(own).replace("$", "(?= $)").replace(r"\w", r"[^ ]")
    return re.compile(rf"(?<![^ ])(?:{joined})(?:(?<= )|(?= ))")


def _leanings(corpus: Corpus) -> Leanings:
    passages, tokens = passages_of(corpus), corpus.text.tokens
    prompt = talk_of(corpus).prompt_of[passages.answer]
    opens = starts_run(passages.answer)
    roles = corpus.people.is_respondent
    questions = derived.kept(corpus, "leanings", lambda: _questions(corpus), roles)
    sides, closed = questions["sides"], questions["closed"]
    side, is_closed = np.r_[sides, 0][prompt] * opens, np.r_[closed, False][prompt]

    lengths = passages.stops - passages.starts
    read = np.flatnonzero(opens & ((side != 0) | (lengths <= _MOST_OPENING_TOKENS)))
    openings, kinds = _distinct(
        tokens, passages.starts[read], np.minimum(lengths[read], _MOST_OPENING_TOKENS)
    )

    def opens_with(kind: str) -> Mask:
        return mask_of(read[_matching(kind, openings)[kinds]], len(passages))

    assent = opens_with("yes").astype(np.int8) - opens_with("no")
    verdict = side * np.where(is_closed, assent, -opens_with("nothing").astype(np.int8))
    is_void = opens_with("void") & (verdict == 0)
    side[opens_with("unsure") & (verdict == 0)] = 0
    most = np.where(is_closed, _MOST_ASSENT_TOKENS, _MOST_OPENING_TOKENS)
    is_settled = (verdict != 0) & (lengths <= most)
    return Leanings(side, verdict, is_settled, is_closed, is_void, prompt)


def _matching(kind: str, wordings: list[str]) -> Mask:
    """Whether each wording begins with an expression of one kind."""
    return np.fromiter(map(bool, map(pattern(kind).match, wordings)), np.bool_, len(wordings))


def _distinct(tokens: Tokens, starts: Ints, lengths: Ints) -> tuple[list[str], Ints]:
    """The distinct wordings of some stretches, as the lexicon takes them, and which each has."""
    hashes = fingerprints(tokens.word[ranges(starts, lengths)], lengths)
    _, examples, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    spelled = tokens.word[ranges(starts[examples], lengths[examples])].compact()
    words = spelled.map(lambda word: f"{word} " if is_word(word) else "").tolist()
    stops = np.cumsum(lengths[examples]).tolist()
    return ["".join(words[start:stop]) for start, stop in zip([0, *stops], stops)], kinds


def _last_questions(corpus: Corpus) -> tuple[Ints, Ints]:
    """Where the question of each prompt starts and stops.

    It is the last sentence with a question mark, or else the last sentence.
    """

    def find() -> tuple[Ints, Ints]:
        text, prompts = corpus.text, talk_of(corpus).prompts
        ends = text.turn_starts[prompts.last + 1]
        lengths = np.minimum(ends - text.turn_starts[prompts.first], _MOST_ASKED_TOKENS)
        rows, owner = ranges(ends - lengths, lengths), run_owners(lengths)
        marks = text.tokens.word[rows].test(lambda word: "?" in word)
        stops = ends.copy()
        stops[owner[marks]] = rows[marks] + 1
        begins = (text.tokens.boundary[rows] >= SENTENCE) & (rows < stops[owner] - 1)
        starts = np.minimum(ends - lengths, stops)
        starts[owner[begins]] = rows[begins]
        return starts, stops

    return corpus.cached("last questions", find, lasting=True)


def _questions(corpus: Corpus) -> dict[str, Ints | Mask]:
    """For each prompt, its side, and whether it is closed."""
    tokens, (starts, stops) = corpus.text.tokens, _last_questions(corpus)
    words = tokens.word[ranges(starts, stops - starts)].compact()
    cues = words.test(lambda word: pattern("cue").match(f"{word} "))
    cued = np.unique(run_owners(stops - starts)[cues])
    questions, kinds = _distinct(tokens, starts[cued], (stops - starts)[cued])
    sides, closed = np.zeros(len(starts), np.int8), np.zeros(len(starts), np.bool_)
    sides[cued] = np.array(list(map(side_of, questions)), np.int8)[kinds]
    closed[cued] = _matching("closed", questions)[kinds]
    return {"sides": sides, "closed": closed}


@lru_cache(maxsize=4096)
def side_of(question: str) -> int:
    """1 if a question asks for praise, -1 if for blame, and 0 if for both or neither.

    >>> side_of("what did n't you like "), side_of("what went well ")
    (-1, 1)
    """
    if pattern("either").search(question):
        return 0
    rest, blames = pattern("blame").subn("…", question)
    return bool(pattern("praise").search(rest)) - bool(blames)


def topics(corpus: Corpus, prompts: Ints) -> tuple[Ints, Ints]:
    """Where the thing that each prompt asks about starts and stops, or 0 and 0."""
    tokens, (starts, stops) = corpus.text.tokens, _last_questions(corpus)
    starts, lengths = starts[prompts], (stops - starts)[prompts]
    questions, kinds = _distinct(tokens, starts, lengths)
    examples = np.empty(len(questions), np.intp)
    examples[kinds] = np.arange(len(kinds))
    spans = [
        _topic(tokens.take(slice(starts[n], starts[n] + lengths[n])), question)
        for n, question in zip(examples.tolist(), questions)
    ]
    first, stop = np.array(spans, np.int64).reshape(-1, 2)[kinds].T
    found = stop > first
    return (starts + first) * found, (starts + stop) * found


def _topic(question: Tokens, wording: str) -> tuple[int, int]:
    """After such words as "think of": a title or name if there is one, or else the first nouns."""
    cues = list(pattern("topic").finditer(wording))
    if not cues:
        return 0, 0
    words = [n for n, word in enumerate(question.word.tolist()) if is_word(word)]
    after = words[wording.count(" ", 0, cues[-1].end() + 1) :]
    forms, tags = question.form.tolist(), question.pos.tolist()
    capitals = [n for n in after if forms[n][0].isupper() and forms[n] != "I"]
    if capitals and capitals[0] - after[0] < 3:
        return capitals[0], min(capitals[-1] + 1, capitals[0] + _MOST_TOPIC_TOKENS)
    first = next((n for n in after if not tags[n].startswith(("A", "D", "J", "R"))), None)
    stop = first or 0
    while first is not None and stop < len(tags) and tags[stop].startswith("N"):
        stop += 1
    return first or 0, stop
