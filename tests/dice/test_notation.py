import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swdesk.dice.notation import NotationError, parse


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("3D6", "3d6"),
        ("d20", "1d20"),
        ("d%", "1d100"),
        ("1d6 − 1", "1d6-1"),
        ("3d6x10", "3d6×10"),
        ("3d6×10", "3d6×10"),
        ("2+1d4+1d6", "1d4+1d6+2"),
        ("4d6KH3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("-1d4", "-1d4"),
        ("0", "0"),
        ("1000d1000", "1000d1000"),
    ],
)
def test_every_usual_spelling_is_understood(typed, written):
    assert str(parse(typed)) == written
    assert parse(written) == parse(typed)


@pytest.mark.parametrize(
    ("typed", "position", "cause"),
    [
        (" ", 0, "Escribe una tirada"),
        ("3d", 2, "falta el número de caras"),
        ("3d6+", 4, "falta un número o un dado"),
        ("3d6 y", 4, "no se esperaba «y»"),
        ("3d6x", 4, "falta el multiplicador"),
        ("0d6", 0, "entre 1 y 1.000 dados"),
        ("1001d6", 0, "entre 1 y 1.000 dados"),
        ("600d6+401d6", 6, "entre 1 y 1.000 dados"),
        ("d0", 1, "caras debe estar entre 1 y 1.000"),
        ("d1001", 1, "caras debe estar entre 1 y 1.000"),
        ("4d6kh5", 5, "entre 1 y 4"),
        ("1000001", 0, "1.000.000"),
        ("1+" * 100 + "1", 200, "200 caracteres"),
    ],
)
def test_a_bad_expression_names_the_cause_and_the_place(typed, position, cause):
    with pytest.raises(NotationError, match=cause) as refusal:
        parse(typed)
    assert refusal.value.position == position


@settings(max_examples=300)
@given(st.integers(0, 14), st.integers(0, 3), st.text("0129dDkhl%x×+-− ²٣\u212a\n\x00", max_size=5))
def test_mangled_text_gives_a_roll_within_limits_or_our_own_error(at, cut, junk):
    sound = "4d6kh3x10+d%-2"
    typed = sound[:at] + junk + sound[at + cut :]
    try:
        sides = parse(typed).sides
    except NotationError as error:
        assert 0 <= error.position <= len(typed)
    else:
        assert len(sides) <= 1000
        assert all(1 <= die <= 1000 for die in sides)
