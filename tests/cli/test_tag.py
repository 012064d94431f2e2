import csv
import io


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.out), delimiter="\t", quoting=csv.QUOTE_NONE))


def test_tag_numbers_tokens_in_each_document_and_points_at_heads(cli, make_project):
    root = make_project({"a.txt": "I: Well?\nR: Fine.", "b.txt": "The seats are not very good."})
    rows = rows_of(cli("tag", root / "a.txt", root / "b.txt"))
    assert [row["role"] for row in rows[:4]] == ["interviewer"] * 2 + ["respondent"] * 2
    assert [(row["id"], row["word"], row["link"], row["head"]) for row in rows[6:10]] == [
        ("3", "are", "", ""),
        ("4", "not", "negation", "6"),
        ("5", "very", "degree", "6"),
        ("6", "good", "adjective", "2"),
    ]


def test_pretokenized_words_are_never_respelled(cli, make_project):
    words = ["Q:", "don’t", "[laughs]", "&amp;", '"', "a.b.", "<r>"]
    root = make_project({"a.txt": " ".join(words) + "\nYes\n"})
    rows = rows_of(cli("tag", "--pretokenized", root / "a.txt"))
    assert [(r["word"], r["sentence"]) for r in rows] == [*((w, "1") for w in words), ("Yes", "2")]


def test_a_missing_file_is_named_and_the_others_are_tagged(cli, make_project):
    root = make_project({"a.txt": "Tea."})
    result = cli("tag", root / "gone.txt", root / "a.txt")
    assert result.status == 1 and "gone.txt" in result.err and len(rows_of(result)) == 2
