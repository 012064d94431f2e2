import phonenumbers
import pytest

from acamrit_tui.export.privacy import contacts


def found(text):
    return [text[start:stop] for start, stop, _ in contacts.find(f"{text}")]


def test_every_countrys_phone_numbers_go_in_every_spelling():
    kinds = (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE)
    examples = [
        phonenumbers.example_number_for_type(region, kind)
        for region in sorted(phonenumbers.SUPPORTED_REGIONS)
        for kind in kinds
    ]
    spelt = [
        phonenumbers.format_number(n, form) for n in filter(None, examples) for form in range(3)
    ]
    long_enough = [number for number in spelt if sum(map(str.isdigit, number)) > 5]
    assert len(long_enough) > 1400
    assert [number for number in long_enough if found(f"Ring {number} now.") != [number]] == []


@pytest.mark.parametrize(
    "private",
    [
        "oh seven seven double oh, nine one two three",
        "415, 555, 0134",
        "020\u00a07946\u20130958",
        "ann.lee+bus@mail.example.co.uk",
        "ann dot lee at gmail dot com",
        "ann [at] example.org",
        "www.example.org/ann?x=1",
        "annlee.me",
        "linkedin.com/in/annlee",
        "@ann_lee",
        "14 Mill Lane",
        "221b baker street",
        "1600 North Park Drive",
        "12 rue de la Paix",
        "Hauptstraße 12",
        "Flat 3b",
        "51.50735, -0.12776",
        "sw1a 1aa",
        "K1A 0B1",
        "CA 94110-1234",
        "QQ 12 34 56 C",
        "QQ123456C",
        "4111 1111 1111 1111",
        "02/03/1984",
        "2nd of March 1984",
        "2 March 84",
        "twenty-ninth of September, nineteen eighty",
        "second of November, um, nineteen, ninety two",
        "first of October, ninety-nine",
        "ninth of may two thousand and sixteen",
        "August sixteen, nineteen seventy six",
        "07700",
        "K-O-W-A-L-S-K-I",
    ],
)
def test_a_contact_is_found_whole(private):
    assert found(f"It is {private}, you see.") == [private]


@pytest.mark.parametrize(
    "harmless",
    [
        "£125000, 1,000,000,000 or 1 000 000",
        "2019 2020 2021 and 2019-2020",
        "10.30-11.30, 3.14159 and 15000-20000",
        "a 20 minute drive, 2 on the road",
        "the A1 2nd exit, a PS5, Z99 and A5.1+",
        "amazon.com and @Tesco",
        "oh, oh, oh, oh, oh, oh, and one or two",
        "in June nineteen ninety, on the first of May or in March twenty twenty one",
        "I-I-I-I think one may, like, go on 2 March 50% of the time",
    ],
)
def test_other_numbers_and_brands_stay(harmless):
    assert found(harmless) == []
