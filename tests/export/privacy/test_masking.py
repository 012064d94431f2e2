import pytest

from acamrit_tui.export.privacy.gate import gate_for
from acamrit_tui.semstat.search.query import find


@pytest.fixture
def gate_of(make_corpus):
    return lambda talk, **others: gate_for(make_corpus({"a.txt": talk, **others}))


def test_a_name_that_is_also_a_word_goes_only_where_it_is_a_name(gate_of):
    said = "Will you pay? I will say the price of tea is a good price."
    gate = gate_of(f"I: And you?\nWill Price: {said} I told Mark to mark it, and mark it well.\n")
    assert gate.text(said) == said
    assert gate.text("I told Mark to mark it") == "I told [name] to mark it"
    assert (
        gate.text("Ask will price about Will's tea")
        == "Ask [Respondent 1] about [Respondent 1]'s tea"
    )
    assert [gate.label("Price"), gate.text("price"), gate.text("mark")] == [
        "Price",
        "price",
        "mark",
    ]


def test_a_title_or_a_relation_shows_a_word_to_be_a_name(gate_of):
    said = "Hope, my daughter, told Mr. King and her nurse Grace. I hope my son comes in June."
    assert gate_of(f"I: Who?\nR: {said}\n").text(said) == (
        "[name], my daughter, told Mr. [name] and her nurse [name]. I hope my son comes in June."
    )


def test_a_contraction_holds_no_name(gate_of):
    assert gate_of("I: Why?\nDon Won: Tea.\n").text("Don't. I won’t, Don.") == (
        "Don't. I won’t, [Respondent 1]."
    )


def test_a_name_found_once_is_masked_everywhere(gate_of):
    gate = gate_of("I: Who?\nR: My neighbour Tendai Mutasa drives. The mutasa thing is odd.\n")
    assert gate.text("the MUTASAS, tendai") == "the [name], [name]"
    assert gate.label("Trouble with Tendai") == "Trouble with [name]"


def test_a_speaker_goes_in_any_spelling(gate_of):
    gate = gate_of("Doctor: Who?\nKatharine Müller-Okafor: I like tea.\n")
    spellings = (
        "Catherine Kathy Mueller Muller Mu\u0308ller Okafors Okaffor kokafor okafor_77 KatharineM"
    )
    assert [word for word in spellings.split() if gate.text(word)[0] != "["] == []
    assert gate.text("the Doctor likes tea") == "the Doctor likes tea"


def test_recogniser_output_is_masked(gate_of):
    said = "so i told my sister joanna about it and then mark said he would mark the date in york"
    assert gate_of(f"I: why\nR: {said}\n").text(said) == (
        "so i told my sister [name] about it and then [name] said he would mark the date in york"
    )


def test_brands_titles_cities_and_countries_stay(gate_of):
    said = (
        "I shop at John Lewis and Tesco in Leeds. I use an iPhone. We flew to New York. "
        "France is dear. I loved The Lion King. It is on amazon.com too."
    )
    gate = gate_of(f"I: Where?\nJohn Okafor: {said} I live in Otley.\n")
    assert gate.text(f"{said} I live in Otley.") == f"{said} I live in [place]."


def test_keeping_a_name_keeps_nobody_else(gate_of):
    said = "I like Tom Hanks. My brother Tom has lupus."
    settings = 'keep = ["tom hanks"]\nmask = ["lupus"]'
    gate = gate_of(f"I: Who?\nR: {said}\n", **{"acamrit.toml": settings})
    assert gate.text(said) == "I like Tom Hanks. My brother [name] has [masked]."


def test_a_chosen_word_goes_in_all_its_forms_and_from_word_lists(gate_of):
    settings = 'mask = ["divorce", "Zorvex Foods"]'
    gate = gate_of("I: Why?\nR: I was divorced at Zorvex Foods.\n", **{"acamrit.toml": settings})
    assert [*map(gate.text, ["divorced", "zorvex", "foods"])] == ["[masked]", "[masked]", "foods"]


def test_people_who_match_nobody_are_not_named_in_the_notes(gate_of):
    files = {"respondents.csv": "who,age\nTarquin,30\n"}
    files["acamrit.toml"] = '[roles]\n"Okafor.txt: Judith" = "interviewer"\n'
    assert gate_of("I like tea.", **files).notes(["Tarquin (line 2), Okafor.txt: Judith"]) == [
        "[name] (line 2), [name].txt: [name]"
    ]


def test_a_contact_that_runs_across_a_concordances_cells_is_masked(gate_of):
    gate = gate_of("I: How?\nR: Ring 020 7946 0958 now.\n")
    assert gate.parts(["Ring 020 ", "7946", " 0958 now."]) == ["Ring [phone]", "", " now."]


def test_a_stretch_says_where_each_token_now_stands(gate_of):
    talk = "I: Who?\nAnn Lee: I am Ann Lee, and he steals things, you see.\n"
    gate = gate_of(talk, **{"acamrit.toml": 'hide = ["he steals things"]'})
    whole = gate.stretch(0, len(gate.corpus.text.tokens))
    assert whole.text == "Who?\nI am [Respondent 1], and [hidden], you see."
    pieces = [whole.text[start:stop] for start, stop in zip(whole.starts, whole.stops)]
    assert pieces[3:] == [
        "am",
        *["[Respondent 1]"] * 2,
        ",",
        "and",
        *["[hidden]"] * 3,
        ",",
        "you",
        "see",
        ".",
    ]
    lee = int(find(gate.corpus, "lee").starts[0])
    assert gate.stretch(lee, lee + 3).text == "[Respondent 1], and"


def test_hidden_words_go_from_a_context_but_not_where_others_say_them(gate_of):
    talk = "I: Why?\nR: It is late. I do not know that he steals. Well, I do not know why.\n"
    gate = gate_of(talk, **{"acamrit.toml": 'hide = ["I do not know that he steals."]'})
    assert gate.text("It is late. I do") == "It is late. [hidden]"
    assert gate.text("Well, I do not know why.") == "Well, I do not know why."
    assert [gate.text("steals"), gate.text("know")] == ["[hidden]", "know"]


def test_a_login_goes_though_it_is_no_speakers(gate_of):
    said = "I am sunny_daze_92 there. Her username is zorbqueen, and my login is broken."
    assert gate_of(f"I: Who?\nR: {said}\n").text(said) == (
        "I am [name] there. Her username is [name], and my login is broken."
    )


def test_a_full_name_goes_from_a_heading_though_nobody_says_it(gate_of):
    files = {
        "acamrit.toml": 'guide = ["Did Gwendolyn Fairweather ring you?"]',
        "categories.toml": '["Staff/Praise for Judith Harbottle"]\n["Grace Period"]',
    }
    gate = gate_of("I: Did she ring?\nR: Our nurse, Blessing, did.\n", **files)
    assert gate.text("Did Gwendolyn Fairweather ring you?") == "Did [name] ring you?"
    assert gate.label("Staff/Praise for Judith Harbottle") == "Staff/Praise for [name]"
    assert gate.label("Grace Period") == "Grace Period"
    assert gate.text("Our nurse, Blessing, did.") == "Our nurse, [name], did."
