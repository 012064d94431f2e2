import random
from collections import Counter

import numpy as np
import pytest
from scipy.stats import fisher_exact

from acamrit_pipeline.errors import InputError
from acamrit_tui import api
from acamrit_tui.export.report.differences import _exact_p
from tests.export.report.conftest import described, draft_of, parts_of


@pytest.fixture(scope="module")
def report(tagged_buses):
    return described(tagged_buses)


def test_it_opens_with_findings_that_are_statements_of_its_parts(report):
    findings = [part.statement for part in report.findings]
    assert 5 <= len(findings) <= 10 and set(report.findings) <= report.anchors().keys()
    assert findings[0] == "All 20 people raised “Drivers”; 19 were positive."
    assert (
        "10 of 20 people raised “Lateness”, all of them in villages; all were negative." in findings
    )
    assert (
        "People in villages were more likely than people in towns to raise “Lateness” "
        "(10 of 10, against 0 of 10)."
    ) in findings


def test_categories_go_down_to_the_leaves_and_nothing_is_empty(report):
    headings = [part.heading for part in report.sections[0].parts]
    assert set(headings) == {"At a glance", "Journey", "Lateness", "Noise", "Drivers"}
    assert all(section.parts for section in (*report.sections, *report.appendix))
    assert not [heading for heading in parts_of(report) if heading.startswith("Sex:")]


def test_its_counts_are_those_of_the_commands(report, tagged_buses):
    parts = parts_of(report)
    for row in api.open_project(tagged_buses).categories():
        if row["people"]:
            bar = parts[row["item"].rpartition("/")[2]].chart.bars[0]
            assert bar.values == (row["negative"], row["mixed"], row["neutral"], row["positive"])


def test_quotes_are_on_their_subject_of_its_tone_and_never_repeated(report):
    parts = parts_of(report)
    for heading, word, tone in [("Lateness", "late", "negative"), ("Drivers", "kind", "positive")]:
        quotes = parts[heading].quotes
        assert len({quote.speaker for quote in quotes}) == len(quotes) > 1
        assert all(word in quote.text and quote.tone == tone for quote in quotes)
    texts = [quote.text for part in parts.values() for quote in part.quotes]
    assert len(texts) == len(set(texts))


def test_no_more_than_half_of_an_interview_goes_out(report, tagged_buses):
    parts = parts_of(report).values()
    shown = {quote.text for part in parts for quote in part.quotes}
    shown |= {own.text for p in parts if p.chart for bar in p.chart.bars for own in bar.passages}
    rows = api.open_project(tagged_buses).passages()
    assert set(Counter(row["person"] for row in rows if row["text"] in shown).values()) == {2}


def test_the_analysts_quote_comes_first_under_its_leaf_without_its_note(buses):
    study = api.open_project(buses)
    row = study.passages("late")[7]
    study.quote(row["passage"], note="she was lying")
    report = described(buses)
    first, second = parts_of(report)["Lateness"].quotes
    assert first.text == row["text"] != second.text
    assert "lying" not in repr(report) and row["passage"] not in repr(report)


def test_the_analysts_quote_goes_under_a_category_that_has_no_rules(buses):
    study = api.open_project(buses)
    row = study.passages("library")[3]
    study.code("Outings", yes=[row["passage"]])
    study.quote(row["passage"])
    assert parts_of(described(buses))["Outings"].quotes[0].text == row["text"]


def test_praise_given_for_a_request_for_faults_is_not_reported_as_one(make_project):
    answers = ["The staff are wonderful and kind."] * 2 + ["The parking is awful and too dear."]
    rows = "".join(f"R{n},{answers[n % 3]} I came {n + 2} times.\n" for n in range(30))
    categories = '[Staff]\nwords = ["staff"]\n[Parking]\nwords = ["parking"]'
    root = make_project(
        {"s.csv": "id,What could be better?\n" + rows, "categories.toml": categories}
    )
    assert parts_of(described(root))["Q1. What could be better?"].statement == (
        "Critical answers to “What could be better?” most often brought up "
        "“Parking” (10 of 30 people)."
    )


def test_a_closed_question_is_quoted_a_code_is_not_compared_and_no_tone_is_forced(make_project):
    rows = ["id,Do you own a car? (tick one),Zip code,Where do you go?"]
    for n in range(24):
        owns, place = [("Yes", "garage"), ("No", "station")][n % 2]
        rows.append(f"R{n},{owns},{10003 + 3001 * n},I go to the {place} at {n + 1} on most days.")
    root = make_project(
        {"s.csv": "\n".join(rows), "categories.toml": '[Garage]\nwords = ["garage"]'}
    )
    report = described(root)
    assert parts_of(report)["Garage"].statement == (
        "12 of 24 people raised “Garage”, all of them people who answered “Yes” to "
        "“Do you own a car?”."
    )
    assert "zip" not in repr(report).lower()
    assert not [part for part in report.findings[:2] if part.heading.startswith("Q1")]


def test_a_quote_leaves_out_sentences_on_other_things_and_a_broken_one_is_passed_over(make_project):
    answers = [
        "Not always, no. My cat is called after a poet. The fares are far too expensive for a "
        "family of four to use the bus every day.",
        "um the fares are, are uh expensive and the I mean it's um bad so",
    ]
    files = {f"{n}.txt": f"I: Well?\nR: {text}" for n, text in enumerate(answers)}
    root = make_project(files | {"categories.toml": '[Fares]\nwords = ["fare"]'})
    (quote,) = parts_of(described(root))["Fares"].quotes
    assert quote.text.startswith("The fares are far") and quote.text.endswith("every day.")


def test_a_caption_has_no_attribute_that_singles_someone_out(buses):
    rows = "".join(f"P{n},{'wheelchair' if n < 3 else 'none'}\n" for n in range(20))
    (buses / "respondents.csv").write_text("id,aid\n" + rows)
    speakers = [q.speaker for part in parts_of(described(buses)).values() for q in part.quotes]
    assert any(", village" in own for own in speakers)
    assert not any("aid" in own for own in speakers)


def test_those_who_only_talk_more_are_not_said_to_differ(make_project):
    chance, things = random.Random(1), ["bus", "train", "shop", "park", "school", "garden"]
    files = {"categories.toml": "".join(f'[{own}]\nwords = ["{own}"]\n' for own in things)}
    for n in range(40):
        answers = (
            f"<q> And?\n<r> The {chance.choice(things)} is {n} feet long.\n"
            for _ in range(12 if n % 2 else 1)
        )
        files[f"{n}.txt"] = f"<person id=P{n} kind={'ab'[n % 2]}>\n" + "".join(answers)
    report = described(make_project(files))
    assert "groups" not in [section.key for section in report.sections]
    (statistics,) = (own for own in report.appendix if own.key == "statistics")
    assert "none passed" in statistics.parts[0].notes[0]


def test_the_exact_test_is_fishers():
    for counts, bases in [([9, 2], [12, 14]), ([30, 11, 4], [50, 40, 31])]:
        rest = sum(counts) - counts[0], sum(bases) - bases[0]
        table = [[counts[0], bases[0] - counts[0]], [rest[0], rest[1] - rest[0]]]
        expected = fisher_exact(table, alternative="greater").pvalue
        assert np.isclose(dict(_exact_p(counts, bases))[0], expected)


def test_with_no_categories_the_commonest_subject_is_a_theme(make_project):
    said = "The data is late. We clean the data every week and the data still has gaps. "
    files = {
        f"P{n}.txt": f"I: What is the trouble?\nR: {said * 3}That makes {n}." for n in range(8)
    }
    report = described(make_project(files))
    assert "All 8 people raised “data”" in report.findings[0].statement
    assert report.appendix[0].parts[0].table.rows[0][0] == "Knowledge (X2.2)"


def test_a_filter_sets_the_base_and_is_stated(tagged_buses):
    report = described(tagged_buses, "area=town")
    assert "10 people" in report.subtitle and "town" in report.subtitle
    assert "Lateness" not in parts_of(report)


def test_the_analyst_chooses_the_words_the_contents_and_their_order(buses):
    (buses / "report.toml").write_text(
        'title = "Buses in 2027"\nsummary = """One.\n\nMy sister Siobhan agrees."""\n'
        'sections = ["methods", "Groups", "categories"]\nattributes = ["AREA", "height"]\n'
        'leave_out = ["category: Journey/Noise"]\n'
        '[comments]\ngroups = "Mind."\n"Category: drivers" = "Good."\n"theme: gone" = "Lost."\n'
    )
    draft = draft_of(buses)
    report = draft.finished(list)
    assert (report.title, report.summary[0]) == ("Buses in 2027", "One.")
    assert [own.key for own in (*report.sections, *report.appendix)] == [
        "groups",
        "categories",
        "methods",
    ]
    assert report.sections[0].comment == ["Mind."]
    assert parts_of(report)["Drivers"].comment == ["Good."]
    assert "“Noise”" not in repr(report) and "woman" not in repr(report)
    assert [own.rpartition(" ")[2] for own in draft.remarks()] == ["height", "gone"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('\ntitel = "A"', "line 2.*no setting is called 'titel'"),
        ('sections = ["themse"]', "no section is called 'themse'"),
        ("title = 3", "title must be text"),
        ("version = 2", "upgrade"),
        (f'title = "{"a" * 201}"', "limit of 200"),
    ],
    ids=range(5),
)
def test_a_bad_outline_is_refused_with_its_cause(buses, text, problem):
    (buses / "report.toml").write_text(text)
    with pytest.raises(InputError, match=f"report.toml.*{problem}"):
        draft_of(buses)


def test_forget_clears_the_report_and_names_a_quote_left_in_the_outline(cli, buses):
    gone, kept = "terrible on Tuesdays at 2, and I", "late on Mondays at 1, and I"
    text = f"summary = 'One said “{gone}”, and another “{kept}”.'"
    (buses / "report.toml").write_text(text)
    api.open_project(buses).export(buses / "out")
    (buses / "01.txt").unlink()
    said = cli("forget", buses).out
    assert f"report.toml quotes “{gone}”" in said and kept not in said
    assert not list((buses / "out").glob("report.*"))
    assert (buses / "report.toml").read_text() == text
