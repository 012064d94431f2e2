import pytest

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import features, tagset


@pytest.mark.parametrize(
    ("tag", "word", "c7"),
    [
        ("NN", "kettle", "NN1"),
        ("NN", "people", "NN"),
        ("VBZ", "walks", "VVZ"),
        ("VBZ", "has", "VHZ"),
        ("MD", "can", "VM"),
        ("PRP", "she", "PPHS1"),
        ("PRP", "with", "IW"),
        ("NP0", "Monday", "NPD1"),
        ("VERB", "walking", "VVG"),
        ("VVN-VVD", "walked", "VVN"),
        ("-LRB-", "(", "("),
        ("II21", "according", "II21"),
        ("nonsense", "word", "FU"),
    ],
)
def test_to_c7(tag, word, c7):
    assert tagset.to_c7(tag, word) == c7


def test_every_tag_is_described_and_is_no_ditto():
    for tag in tagset.all_tags():
        assert tagset.describe(tag)
        assert tagset.without_ditto(tag) == tagset.without_ditto(tag + "32") == tag


def test_a_ditto_tag_has_the_class_of_its_unit():
    assert (tagset.upos("II21"), tagset.c5_of("RR22")) == ("ADP", "AV0")


def test_the_lists_use_only_tags_of_the_tagset():
    columns = {"closed-words": 0, "subclasses": 0, "endings": 0, "suffixes": 1}
    columns |= {f"templates/{name}": 1 for name in ("units", "foreign", "names", "mistaggings")}
    for name, column in columns.items():
        used = {tag for row in resources.rows(f"claws/{name}.tsv") for tag in row[column].split()}
        assert used - {"+"} <= set(tagset.all_tags()), name


def test_there_are_thousands_of_names():
    assert len(features.names()) >= 5000
