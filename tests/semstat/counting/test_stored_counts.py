"""Counts that are kept, and rows that are read alone, equal what the whole text gives afresh."""

import random
import stat
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.sausage import plan
from acamrit_pipeline.store import writer
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, HIDE, NO, YES, Decision
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.identity import swap_role
from acamrit_tui.semstat.counting import CountSpec, GroupCounts, tally
from acamrit_tui.semstat.counting.items import DENIED, HEADWORD, Items
from acamrit_tui.semstat.counting.notation import Depth
from acamrit_tui.semstat.passages.similarity.bags import bags_of
from acamrit_tui.semstat.passages.tone import tones
from acamrit_tui.semstat.profiles.field_words import field_words
from acamrit_tui.semstat.search.query import find

SENTENCES = [
    "The bus was not very clean.",
    "I saw the driver and he was rude.",
    "It is a bit of a pain in the neck.",
    "The tickets are cheap, but they are never good.",
    "We gave up on the dirty train.",
    "My sister likes tea.",
    "\n<q> Mm-hm.\n<r> Yes.",
    "\n<q> What do you dislike?\n<r> The seats.",
]
QUESTIONS = ["How do you get to work in the morning?", "What would you change about the service?"]
MAPS = [
    '[Price]\nwords = ["cheap", "tickets"]\n',
    '[Price]\nsem = ["I1"]\n[Dirt]\nwords = "clean"\n',
]
SPECS = [
    CountSpec(("sem",)),
    CountSpec(("sem",), depth=Depth(1), pronouns=True),
    CountSpec(("word",)),
    CountSpec(("lemma", "pos")),
    CountSpec(("link",)),
    CountSpec(("category",)),
    CountSpec((DENIED,)),
    CountSpec(("sem", HEADWORD)),
    CountSpec(("word",), (("sem", "M"),), Depth(1)),
    CountSpec(("2gram",)),
]
SCOPES = [Scope(), Scope(questions=True), Scope(("sex=f",)), Scope(("question=2",))]


def interview(chance, extra=""):
    person = chance.randrange(5)
    turns = (f"<q> {q}\n<r> {' '.join(chance.choices(SENTENCES, k=4))} {extra}" for q in QUESTIONS)
    return f"<person id=P{person} sex={'fm'[person % 2]}>\n" + "\n".join(turns)


@pytest.fixture
def corpus(make_corpus, monkeypatch):
    """Several segments, with people who speak in more than one."""
    monkeypatch.setattr(derived, "LEAST_STORED", 0)
    monkeypatch.setattr(plan, "BATCH_BYTES", 1000)
    monkeypatch.setattr(writer, "MOST_SMALL_SEGMENTS", 5)
    chance = random.Random(0)
    files = {f"{n}0.txt": interview(chance) for n in range(1, 9)}
    guide = f"guide = {QUESTIONS}"
    return make_corpus(files | {"categories.toml": MAPS[0], "acamrit.toml": guide})


def recount(corpus, scope, spec):
    """Each use, as its item, its token and its person, from whole columns."""
    text, encoding = corpus.text, Items(corpus, spec)
    rows = np.arange(len(text.tokens))
    places, codes = encoding.read(rows)
    rows, codes = rows[places][codes > 0], codes[codes > 0]
    kept = np.isin(rows, scope.keep(corpus, Hits.of_tokens(rows)).starts)
    persons = corpus.people.of_speaker[text.turn_speakers[text.turn_of(rows[kept])]]
    return list(zip(encoding.items.names(codes[kept]), rows[kept].tolist(), persons.tolist()))


def derived_from(corpus):
    """All else that a large project keeps in its store."""
    coding, bags = coding_of(corpus), bags_of(corpus)
    return {
        "passages": (coding.passages.starts.tolist(), coding.passages.stops.tolist()),
        "hits": {name: coding.hits(name).starts.tolist() for name in coding.names},
        "tones": tones(corpus).tolist(),
        "likeness": bags.along(bags.of_texts(["dirty bus"]).toarray()[0]).round(4).tolist(),
        "words": field_words(corpus, Scope()),
    }


def check(corpus, chance):
    naive = Corpus.open(corpus.project)
    with patch.object(derived, "LEAST_STORED", np.inf):
        expected = derived_from(naive)
    assert derived_from(Corpus.open(corpus.project)) == expected
    assert derived_from(corpus) == expected
    size = len(naive.text.tokens)
    for name in Tokens.column_names():
        whole, start = naive.text.tokens.column(name), chance.randrange(size)
        for rows in (slice(start, start + 200), np.array(chance.choices(range(size), k=200))):
            assert corpus.text.tokens.read_cells(name, rows).tolist() == whole[rows].tolist()
    for query in ("the", '[sem="A5.*"]', '[pos="JJ"] []{0,2} [pos="N.*"]'):
        assert find(corpus, query).starts.tolist() == cql.find(naive.text, query)[0].tolist()
    for spec in SPECS:
        scope = chance.choice(SCOPES)
        found, uses = GroupCounts.of(corpus, scope, spec), recount(naive, scope, spec)
        people = Counter(item for item, _ in {(item, person) for item, _, person in uses})
        assert dict(zip(found.items, found.samples[0].count)) == Counter(use[0] for use in uses)
        assert dict(zip(found.items, found.samples[0].people)) == people
        if uses:
            row = chance.randrange(len(found.items))
            rows = sorted(token for item, token, _ in uses if item == found.items[row])
            assert found.hits(row).starts.tolist() == rows


def correct(corpus, chance):
    editor, passages = Editor(corpus), passages_of(corpus)
    row, number = chance.randrange(len(corpus.text.tokens)), chance.randrange(len(passages))
    stretch = int(passages.starts[number]), int(passages.stops[number])
    decision = Decision(CODE, *stretch, chance.choice(["Price", "Own"]), chance.choice([YES, NO]))
    end_of_file = int(corpus.text.first_rows("tokens")[chance.randrange(1, 4)])
    hidden = [(end_of_file - 5, end_of_file), (end_of_file, end_of_file + 9)]
    changes = [
        lambda: editor.set(np.array([row]), {"sem": chance.choice(["M3", "I1"])}),
        lambda: editor.set(np.array([row]), {"pos": "JJ", "lemma": "odd"}),
        lambda: editor.join(row),
        lambda: editor.toggle_sentence(row),
        lambda: editor.decide([decision], "coded"),
        lambda: editor.decide([decision], "coded"),
        lambda: editor.decide([Decision(HIDE, *own, "", YES) for own in hidden], "hid"),
        lambda: editor.overlay.ledger.undoable[editor.who] and editor.undo(),
        lambda: corpus.project.write("categories.toml", chance.choice(MAPS).encode()),
    ]
    try:
        chance.choice(changes)()
    except UsageError:
        correct(corpus, chance)


def change_files(corpus, chance):
    root = corpus.project.root
    if chance.random() < 0.3:
        chance.choice(sorted(root.glob("*.txt"))).unlink()
    elif chance.random() < 0.4:
        swap_role(corpus, chance.choice(corpus.people.all))
        return Corpus.open(corpus.project)
    (root / f"{chance.randrange(2, 18) * 5}.txt").write_text(interview(chance))
    sausage.update(corpus.project, jobs=1)
    return Corpus.open(corpus.project)


@pytest.mark.parametrize("seed", range(2))
def test_stored_counts_equal_a_recount_whatever_changes(corpus, seed):
    chance = random.Random(seed)
    assert len(corpus.manifest.segments) > 2
    for _ in range(10):
        check(corpus, chance)
        for _ in range(chance.randrange(1, 4)):
            correct(corpus, chance)
        if (draw := chance.random()) < 0.6:
            corpus = change_files(corpus, chance) if draw < 0.4 else Corpus.open(corpus.project)


def words_of(project):
    return GroupCounts.of(Corpus.open(project), Scope(), CountSpec(("word",))).items


def test_only_the_file_that_was_added_or_corrected_is_counted_again(corpus, monkeypatch):
    words_of(corpus.project)
    Editor(corpus).set(np.array([12]), {"sem": "M3"})
    (corpus.project.root / "35.txt").write_text(interview(random.Random(9), "Zebras."))
    sausage.update(corpus.project, jobs=1)
    read, count = [], tally.Tally._count

    def spy(self, excerpt, *rest):
        read.extend(excerpt.text.documents.name.tolist())
        count(self, excerpt, *rest)

    monkeypatch.setattr(tally.Tally, "_count", spy)
    assert "zebras" in words_of(corpus.project)
    assert "zebras" in words_of(corpus.project)
    assert sorted(read) == ["10.txt", "35.txt"]


def test_counts_are_as_private_as_the_text_and_lose_a_deleted_files_words(corpus, cli):
    project, added = corpus.project, corpus.project.root / "35.txt"
    added.write_text(interview(random.Random(9), "Zebras."))
    added.chmod(0o600)
    sausage.update(project, jobs=1)
    words_of(project)
    [path] = project.store.glob("counts-*")
    assert b"zebras" in path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    added.unlink()
    sausage.update(project, jobs=1)
    assert b"zebras" not in path.read_bytes() and b"tickets" in path.read_bytes()
    cli("forget", project.root)
    assert not path.exists()


@pytest.mark.parametrize("kept", [0, 0.1, 0.9])
def test_damaged_counts_are_made_again(corpus, kept):
    before = words_of(corpus.project)
    [path] = corpus.project.store.glob("counts-*")
    data = path.read_bytes()
    path.write_bytes(data[: int(kept * len(data))].ljust(len(data), b"\0"))
    assert words_of(corpus.project) == before
    assert path.read_bytes() == data
