import csv
import json

from acamrit_tui.export import tables
from acamrit_tui.semstat.tables.listing import Column, Listing

ROWS = [
    {"item": "=1+1", "count": -2, "counts": {"f": 1}},
    {"item": "a,\x1b[2J\n日本", "count": 1234, "counts": {"m": 2}},
]
COLUMNS = [Column("item", "Item"), Column("count", "N", "number"), Column("counts", "By")]
LISTING = Listing.of("Test", COLUMNS, ROWS)


def test_csv_spreads_objects_over_columns_and_runs_no_formula():
    assert list(csv.reader(tables.delimited(LISTING, ","))) == [
        ["item", "count", "counts.f", "counts.m"],
        ["'=1+1", "-2", "1", ""],
        ["a,\x1b[2J\n日本", "1234", "", "2"],
    ]


def test_json_is_the_rows():
    assert json.loads("".join(tables.json_lines(LISTING))) == ROWS
    assert json.loads("".join(tables.json_lines(Listing.of("", COLUMNS, [])))) == []


def test_aligned_text_has_no_control_codes_and_allows_for_wide_letters():
    assert list(tables.aligned(LISTING, 80)) == [
        "Item             N  By\n",
        "=1+1            -2  f=1\n",
        "a,\ufffd[2J 日本  1,234  m=2\n",
    ]
