import pytest

from acamrit_pipeline.errors import AcamritError, InputError, UsageError
from acamrit_tui.semstat import norms
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile


def study(talk, people=8):
    sides = ("north", "south")
    return {f"{n}.txt": f"<person id=P{n} side={sides[n % 2]}>\n<r> {talk}" for n in range(people)}


def rows(corpus, norm, by="word", where=(), **options):
    spec = ProfileSpec(tuple(by.split(",")), grammar=True, norm=str(norm), **options)
    return {row["item"]: row for row in profile(corpus, Scope(where), spec).listing()}


def test_the_shipped_norms_hold_over_three_million_words(make_corpus):
    corpus = make_corpus(study("The remote control is cheap."))
    assert norms.available(corpus.project) == {"conversation": "shipped", "work": "shipped"}
    talk, work = (rows(corpus, name)["remote"] for name in ("", "work"))
    assert sum(100 * row["norm_count"] / row["norm_share"] for row in (talk, work)) > 3e6
    assert work["norm_share"] > 10 * talk["norm_share"]
    assert talk["significant"] and talk["use"] == "over"


def test_a_transcribers_habits_are_no_finding(make_corpus):
    british = make_corpus(
        study("Erm, er, okay, I'm gon na realise my favourite colour. " * 9), "uk"
    )
    ours = make_corpus(study("Um, uh, OK, I'm gonna realize my favorite color. " * 9))
    found = rows(ours, british.project.root)
    assert {"um", "uh", "ok", "color"} <= found.keys()
    assert all(row["chi2"] == 0 and not row["significant"] for row in found.values())


def test_spellings_keep_their_own_rows_and_share_a_comparison(make_corpus):
    found = rows(make_corpus(study("Um, erm, erm, fine.")), "")
    assert (found["um"]["count"], found["erm"]["count"]) == (8, 16)
    assert found["um"]["chi2"] == found["erm"]["chi2"]
    assert "other spellings" in found["um"]["caution"]


@pytest.mark.parametrize("entry", ["milk\tNOUN\tY2", "cold soup\t\tY2"])
def test_a_projects_own_lexicon_makes_no_difference(make_corpus, entry):
    talk = study("The milk arrived. We bought cold soup. " * 9)
    saved = norms.save(make_corpus(talk, "plain"), Scope(), "plain")
    corpus = make_corpus(talk | {"lexicon/own.tsv": f"lemma\tpos\tsemantic_tags\n{entry}\n"})
    for by, level in (("sem", None), ("sem", 1), ("sem,word", None)):
        found = rows(corpus, saved, by, level=level)
        assert any(item.startswith("Y") for item in found)
        assert all(row["norm_count"] == row["count"] for row in found.values())
    terms = rows(corpus, saved, "term")
    assert not any(row["significant"] for row in terms.values())
    assert terms["milk"]["norm_count"] == terms["milk"]["count"]
    assert all(row["norm_count"] is None for term, row in terms.items() if term == "cold soup")


@pytest.mark.parametrize(
    "by", ["sem", "word", "pos,word", "word,pos", "link", "3gram", "lemma,sem"]
)
def test_a_saved_norm_gives_the_figures_of_its_subcorpus(make_corpus, by):
    files = study("The seats are not good. The tea is very good. " * 3)
    corpus = make_corpus(files | {"acamrit.toml": '[subcorpora]\nup = "side = north"\n'})
    norms.save(corpus, Scope(("up",)), "kept")
    assert list(norms.available(corpus.project).items())[2:] == [
        ("kept", "saved"),
        ("up", "subcorpus"),
    ]
    saved, live = (rows(corpus, name, by, ("side = south",)) for name in ("kept", "up"))
    assert {i: r["norm_count"] for i, r in saved.items()} == {
        i: r["count"] for i, r in live.items()
    }


def test_categories_have_a_norm_unless_they_need_running_text(make_corpus):
    rules = """[Tea]\nwords = ["tea"]\n[Food]\nsem = ["F1"]\n[Query]\nqueries = ['"we" "eat"']\n"""
    corpus = make_corpus(study("We eat bread. We like tea.") | {"categories.toml": rules})
    found, words = rows(corpus, "", "category"), rows(corpus, "", "lemma")
    assert found["Tea"]["norm_count"] == pytest.approx(words["tea"]["norm_count"], rel=0.1)
    assert found["Food"]["norm_count"] == pytest.approx(
        rows(corpus, "", "sem")["F1"]["norm_count"], rel=0.1
    )
    assert found["Query"]["norm_count"] is None and "no count" in found["Query"]["caution"]


@pytest.mark.parametrize(
    "text",
    [
        "word,count\ntea,30\ndon't,20\nthe,930\n",
        "Tea\t10\ntea\t20\ndo\t20\nn't\t20\nthe\t930\n.\t500\n",
        "# made by hand\n  30 tea\n  20 don’t\n 930 the\n",
        'Rank;Type;Freq\n1;the;930\n2;"tea";30\n3;don\'t;20\n',
    ],
)
def test_word_lists(make_corpus, tmp_path, text):
    (tmp_path / "list.txt").write_text(text)
    corpus = make_corpus(study("I don't want tea."))
    found = rows(corpus, tmp_path / "list.txt")
    assert [found[word]["norm_count"] for word in ("tea", "n't", "want")] == [30, 20, 0]
    assert found["tea"]["norm_share"] == pytest.approx(3)
    assert {row["norm_count"] for row in rows(corpus, tmp_path / "list.txt", "sem").values()} == {
        None
    }


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("tea,many\n", 1),
        ("the,5\ntea,many\n", 2),
        ("the,5\n\ntea,-1\n", 3),
        ("a,1\nb,2,4\n", 2),
        ("a,1\nb\n", 2),
        ("\n", None),
    ],
)
def test_a_bad_word_list_is_refused_by_line(make_corpus, tmp_path, text, line):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(InputError) as error:
        rows(make_corpus(study("Tea.", 1)), tmp_path / "list.csv")
    assert error.value.line == line


def test_the_settings_cannot_lead_outside_the_project(make_corpus, tmp_path):
    (tmp_path / "list.csv").write_text("tea,3\n")
    corpus = make_corpus(study("Tea.", 1) | {"acamrit.toml": 'norm = "../list.csv"'})
    with pytest.raises(InputError, match="outside the project"):
        rows(corpus, "")


def test_bad_names_and_damaged_files(make_corpus):
    corpus = make_corpus(study("Tea.", 1) | {"norms/bad.msgpack": b"\x84nonsense"})
    for name in ("../up", "conversation", ""):
        with pytest.raises(UsageError):
            norms.save(corpus, Scope(), name)
    with pytest.raises(UsageError, match="conversation, work, bad"):
        rows(corpus, "nowhere")
    with pytest.raises(AcamritError, match="damaged"):
        rows(corpus, "bad")
