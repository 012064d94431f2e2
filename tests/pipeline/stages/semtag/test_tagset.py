import pytest

from acamrit_pipeline.stages.semtag import tagset


def test_every_code_has_its_parents():
    fields = tagset.all_fields()
    assert len([field for field in fields if len(field) == 1]) == 21
    assert all(set(tagset.lineage(field.rstrip("+-"))) <= set(fields) for field in fields)


def test_no_two_fields_share_a_name():
    names = [tagset.name(field) for field in tagset.all_fields()]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.parametrize("text", ["", "O22", "Z3C", "e2+", "E2+-", "F1/", "S2,f", "F1 F2", "F1\n"])
def test_a_bad_tag_is_refused(text):
    with pytest.raises(ValueError, match="no such tag"):
        tagset.parse(text)


def test_strength_and_markers_do_not_change_the_name_or_field():
    assert tagset.name("A5.1+++") == "Good"
    assert tagset.field("S2.1f") == "S2.1"
    assert tagset.field("A5.1--", polarity=False) == "A5.1"


def test_search_puts_a_whole_name_first():
    assert tagset.search("food")[0] == "F1"
    assert tagset.search("xyzzy") == []


def test_grammatical_fields():
    tags = ["Z5", "Z8mf", "Z4", "Z2", "Z99", "F1", ""]
    assert list(map(tagset.is_grammatical, tags)) == [True] * 3 + [False] * 4
