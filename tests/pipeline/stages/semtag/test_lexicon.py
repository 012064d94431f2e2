import pytest

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.patterns.syntax import STAR
from acamrit_pipeline.stages.semtag import rules, tagset
from acamrit_pipeline.stages.semtag.choosing.model import FORMAT, PATH
from acamrit_pipeline.stages.semtag.classes import FIELD_MARK, classes_named
from acamrit_pipeline.stages.semtag.entries import Entries

KETTLE = "The *kettle/NN1 boiled ."


@pytest.mark.parametrize(
    "content",
    [
        "kettle\tNOUN\tK2\n",
        "kettle NOUN K2",
        "kettle  noun  k2, O2@",
        "kettle K2",
        "kettle\tNN*\tK2\tour note",
        "kettle\tNN1 K2",
        "kettle,NOUN,K2\r\n",
        "# ours\n\nlemma;pos;semantic_tags\n;;\nkettle;NOUN;K2\n",
        'Our words\n"Semantic tags","Notes","Lemma","POS"\n"K2","a drum","kettle","NOUN"\n',
        "lemma pos semantic_tags\nkettle NOUN K2",
        "mwe_template\tsemantic_tags\nkettle\tNOUN\tK2",
        "lemma\tpos\tsemantic_tags\r\nkettle\tNOUN\tK2\r\n".encode("utf-16"),
        "\ufefflemma\tpos\tsemantic_tags\nKettle\tNOUN\tK2",
    ],
)
def test_a_word_as_people_save_it(own, sense, content):
    lexicon = own(content)
    assert lexicon.problems == []
    assert sense(KETTLE, lexicon=lexicon) == "K2"
    assert sense(KETTLE, "sem_method", lexicon=lexicon) == "project lexicon"


def test_unusable_lines_are_reported_and_left_out(own, sense):
    lines = ["kettle NOUN O22", "pot\tNOUM\tO2", "pan", "a_XYZ b\tO2", "* *\tO2", "urn NOUN K2"]
    lexicon = own("\n".join(lines))
    assert [problem.split("own0.tsv, ")[1] for problem in lexicon.problems] == [
        "line 1: no such tag: O22",
        "line 2: no such word class: NOUM",
        "line 3: the line does not end in a semantic tag, as in: kettle NOUN O2",
        "line 4: no such word class: XYZ",
        "line 5: the template would match any words",
    ]
    assert sense(KETTLE, lexicon=lexicon) == sense(KETTLE)


@pytest.mark.parametrize("content", ["", "lemma\tpos\tsemantic_tags\n", "kettle NOUN O22", b"\0\1"])
def test_a_file_with_no_usable_line_is_an_error(own, content):
    with pytest.raises(InputError, match=r"own0\.tsv"):
        own(content)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"gone\.tsv"):
        semtag.load_lexicon([tmp_path / "gone.tsv"])


def test_a_later_file_outranks_an_earlier(own, sense):
    assert sense(KETTLE, lexicon=own("kettle NOUN K2", "kettle NOUN L3")) == "L3"


def test_one_sense_outranks_the_rules_but_several_are_chosen_among(own, sense):
    text = "It *got/VVD cold/JJ ."
    assert sense(text, lexicon=own("get VERB K2")) == "K2"
    assert sense(text, lexicon=own("get VERB K2 A2.1+")) == "A2.1+"
    assert sense("She *has eaten .", lexicon=own("has VERB A9+ S4")) == "Z5"


def test_the_c7_tag_chooses_among_a_projects_senses(own, sense):
    assert sense("A wet *spring/NNT1 .", lexicon=own("spring NOUN O2 W3 T1.3")) == "T1.3"


def test_a_projects_idiom_outranks_a_longer_built_in_one(own, sense):
    assert sense("I ate quite a *lot of it .", lexicon=own("a lot K2")) == "K2"


def test_words_outside_brackets_are_only_context(own, tagged):
    tokens = tagged("The battery life is short .", lexicon=own("[battery] life\tK2"))
    assert (tokens.sem.at(1), tokens.idiom[1]) == ("K2", 0)
    assert tokens.sem.at(2) != "K2"


def test_a_compound_gives_way_where_the_project_has_all_its_words(own, sense):
    text = "My credit/NN1 *card/NN1 ."
    assert sense(text, lexicon=own("card NOUN K2")) == "I1"
    assert sense(text, lexicon=own("card NOUN K2\ncredit NOUN L3")) == "K2"


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("zap*_* {PRON/ADV/Np} on_*\tK2", "He *zapped/VVD the lamp on/RP .", "K2"),
        ("see*_* nice_ADJ\tK2", "They *seem nice/JJ .", "A8"),
        ("see*_* nice_ADJ\tK2", "He *sees/VVZ nice/JJ ones .", "K2"),
        ("keep*_* {PRON/ADV/Np} at_*\tK2", "I kept it *at/II school .", "Z5"),
        ("*_NOUN nut*_NOUN\tDf/X5.2++mfn", "A *tea/NN1 nut/NN1 .", "F2/X5.2++mfn"),
        ("*_ADJ imaginable_*\tDf+++", "The *sad/JJ imaginable .", "E4.1---"),
        ("*_NOUN or_CCONJ *_NOUN\tT1.3", "By day/NNT1 *or night/NNT1 .", "T1.3"),
        ("*_NOUN or_CCONJ *_NOUN\tT1.3", "A cat/NN1 *or dog/NN1 .", "Z5"),
        ("Red_ADJ Kettle_NOUN\tZ3c", "At Red/NP1 *Kettle/NP1 .", "Z3c"),
        ("Red_ADJ Kettle_NOUN\tZ3c", "A *red/JJ kettle/NN1 .", "O4.3"),
        ("salt_* &amp;_* lime_*\tZ3c", "It was salt *& lime .", "Z3c"),
        ("wo_* n’t_PART budge_* {CS/TO}\tK2", "It wo n't *budge .", "K2"),
        ('"*_NUM ""_PUNCT"\tN3.7', 'A *12 " disc .', "N3.7"),
    ],
)
def test_lancasters_template_syntax(own, sense, line, text, expected):
    assert sense(text, lexicon=own(f"mwe_template\tsemantic_tags\n{line}\n")) == expected


LANCASTER_IDIOMS = "*_VERB {PRON/ADV/Np} fine_ADJ\tS8+\n*_VERB away_*\tL1-\n*_ADJ *_PROPN\tT1.3\n"


@pytest.mark.parametrize(
    "text", ["The driver *is fine .", "We *walked away .", "In *sunny Spain .", "The *kettle ."]
)
def test_a_wildcard_never_outranks_a_word_that_we_know(own, sense, text):
    assert sense(text, lexicon=own(LANCASTER_IDIOMS + "k*le\tNOUN\tK2")) == sense(text)


def test_a_wildcard_serves_for_a_word_that_we_do_not_know(own, sense):
    lexicon = own(LANCASTER_IDIOMS + "k*le\tNOUN\tK2")
    assert sense("The *kzxqle/NN1 .", lexicon=lexicon) == "K2"
    assert sense("We *zxqed/VVD away .", lexicon=lexicon) == "L1-"


def test_a_rarity_mark_may_come_before_the_markers(own, sense):
    assert sense("My *mentor rang .", lexicon=own("mentor\tNOUN\tK2/S2@mf")) == "K2/S2mf"


def test_an_entry_for_a_clitic_does_not_turn_is_into_has(own, sense):
    assert sense("It *'s red .", lexicon=own("'s\tVERB\tA9+ Z5")) == "A3+"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The *kettle/NN1 boiled .", "K2"),  # it does not share our first sense
        ("We went to the *bank/NN1 for a loan .", "I1/H1c"),  # it does, so our ranking stands
        ("*She left .", "Z8f"),
        ("It *got cold/JJ .", "A2.1+"),
        ("An *aardvark/NN1 .", "K2"),
        ("She *turned the offer down/RP .", "X7-"),
        ("A *blue moose .", "K2"),
    ],
)
def test_a_general_lexicon_adds_to_ours(own, sense, monkeypatch, text, expected):
    monkeypatch.setattr("acamrit_pipeline.stages.semtag.lexicon._GENERAL_FROM_ENTRIES", 5)
    words = "kettle NOUN K2\nbank NOUN K2 I1\nshe PRON K2\nget VERB K2 A9+\naardvark NOUN K2\n"
    lexicon = own(words + "turn_VERB {Np} down_RP K2\nblue moose K2")
    assert sense(text, lexicon=lexicon) == expected


def test_a_large_lexicon_is_cached_until_it_changes(own, sense, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "cache_folder", lambda: tmp_path)
    filler = "".join(f"word{n}\tNOUN\tO2\n" for n in range(2000))
    own(filler + "kettle NOUN K2\nbad")
    with monkeypatch.context() as patch:
        patch.delattr(Entries, "read")
        cached = semtag.load_lexicon([tmp_path / "own0.tsv"])
    assert (sense(KETTLE, lexicon=cached), len(cached.problems)) == ("K2", 1)
    assert sense(KETTLE, lexicon=own(filler + "kettle NOUN L3")) == "L3"


def test_every_shipped_line_is_usable():
    from acamrit_pipeline.stages.semtag.lexicon import built_in_entries

    assert [p for entries in built_in_entries().values() for p in entries.problems] == []


def test_rules_name_only_tags_that_exist():
    all_rules = list(rules.read_rules(rules.FILES))
    names = {tag for rule in all_rules for item in rule.template for tag in item.tags}
    codes = {FIELD_MARK + field for field in [*tagset.all_fields(), "name", "word"]}
    assert {name for name in names - codes if not classes_named(name.replace(STAR, "*"))} == set()
    assert all(rule.marked > 0 for rule in all_rules)


def test_the_model_was_trained_on_this_tagset():
    from acamrit_pipeline.disk.packfile import Pack

    assert Pack(PATH, *FORMAT)["codes"] == list(tagset.code_numbers())


def test_many_idioms_share_a_matcher_with_ours_and_tag_as_a_few_do(own, tagged, monkeypatch):
    text, lines = "She has turned the offer down by the way .", "turn_VERB {Np} down_RP\tK2\n"
    apart = tagged(text, lexicon=own(lines))
    monkeypatch.setattr("acamrit_pipeline.stages.semtag.lexicon._MERGED_FROM_IDIOMS", 1)
    merged = own(lines)
    assert merged.project is None
    together = tagged(text, lexicon=merged)
    assert together.sem.tolist() == apart.sem.tolist()
    assert together.sem.tolist()[1:3] == ["Z5", "K2"]


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("It weighs *five kilos .", "N3.5"),
        ("It took *five days .", "N1"),
        ("Ask *Dr Jones .", "Z1mf"),
    ],
)
def test_numbers_join_measures_and_titles_join_names(sense, text, tag):
    assert sense(text) == tag
