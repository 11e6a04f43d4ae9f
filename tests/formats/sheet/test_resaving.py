import pytest

from lexapp.formats.sheet.resaving import is_resaved


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("007", "7"),
        ("1.50", "1,5"),
        ("1,000", "1000"),
        ("50%", "0.5"),
        ("+27", "27"),
        ("12345678901234567890", "1.23457E+19"),
        ("true", "TRUE"),
        ("1/2", "2027-01-02"),
        ("1-2", "02-Jan"),
        ("12/Jan/2005", "01/12/05"),
        ("2005-01-12", "12.01.2005"),
        ("2005-01-12", "38364"),
        ("3:16", "03:16:00"),
        ("-ing", "#NAME?"),
        ("hwetša", "hwet?a"),
    ],
)
def test_what_a_spreadsheet_retypes(was, now):
    assert is_resaved(was, now)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("7", "007"),
        ("7", "8"),
        ("1000001", "1000002"),
        ("2005-01-12", "2005-12-01"),
        ("12/Jan/2005", "12/Feb/2005"),
        ("1.2.3", "1.2.3.4"),
        ("may 1", "march 1"),
        ("bank", "Bank"),
        ("who.", "who?"),
        ("bank", "#N/A"),
    ],
)
def test_what_a_person_changed(was, now):
    assert not is_resaved(was, now)
