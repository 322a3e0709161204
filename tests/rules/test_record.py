import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import GAMES, BadRecord, Record

HEADER = '{"format": 1, "game": "gather", "players": ["Star", "Moon"]}'
KEYS = st.sampled_from(
    [
        "type",
        "number",
        "colour",
        "from",
        "seat",
        "count",
        "card",
        "chains",
        "heaps",
        "name",
        "markers",
        "first",
        "colours",
    ]
)
WORDS = st.sampled_from(["throw", "take", "card", "shower", "rest", "recount", "rename", "red", "give"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | WORDS | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ([], 1, "empty"),
        ([HEADER.replace("1", "2")], 1, "later Umpire"),
        ([HEADER.replace("1", "true")], 1, "must be a header"),
        (['{"type": "finish"}'], 1, "must be a header"),
        ([HEADER.replace("Star", "x" * 41)], 1, "longer than 40"),
        ([HEADER.replace("Star", r"\ud800")], 1, "cannot be shown"),
        ([HEADER, "", '{"type": "throw", "number": 3'], 3, "not one whole JSON object: it is cut short"),
        ([HEADER, "{“type”: “finish”}"], 2, "column 2 has “ where a straight"),
        ([HEADER, '{"type":\xa0"finish"}'], 2, "a no-break space is out of place in column 9"),
        ([HEADER, '{"type": "throw", "number": 4,0}'], 2, "'0' is out of place in column 31"),
        ([HEADER, '{"type": "throw", "number": true}'], 2, "from 1 to 6"),
        ([HEADER, '{"type": "dance"}'], 2, "'dance'"),
        ([HEADER, '{"type": "take", "from": []}'], 2, "a throw is due"),
        ([HEADER, "[" * 15_000], 2, "nested too deep|cut short"),
        ([HEADER, "1" * 30_000], 2, "longer than"),
    ],
)
def test_a_bad_record_names_its_line_and_cause(lines, line, cause):
    with pytest.raises(BadRecord, match=cause) as refusal:
        Record.parse(lines)
    assert refusal.value.line == line


def test_case_spaces_american_spelling_and_unknown_keys_change_nothing():
    opening = [HEADER, '{"type": "throw", "number": 2}', '{"type": "throw", "number": 1, "colour": "mauve"}']
    clean = Record.parse([*opening, '{"type": "throw", "number": 3, "colour": "red"}'])
    typed = Record.parse([*opening, ' {"Type": " THROW", "number": 3, "color": "Red ", "by": "camera"} '])
    assert typed.replay() == clean.replay()


@pytest.mark.parametrize("game", GAMES)
@given(
    options=st.dictionaries(KEYS, JSON, max_size=2),
    events=st.lists(st.tuples(WORDS, st.dictionaries(KEYS, JSON, max_size=3)), max_size=4),
)
def test_any_json_is_refused_or_survives_being_written_again(game, options, events):
    header = {"format": 1, "game": game, "players": ["A", "B"], "options": options}
    with suppress(BadRecord):
        record = Record.parse(map(json.dumps, [header, *({**rest, "type": kind} for kind, rest in events)]))
        again = record.text().split("\n")
        try:
            assert Record.parse(again).replay() == record.replay()
        except BadRecord as refusal:
            pytest.fail(f"its own record was refused: {refusal}")


@pytest.mark.parametrize("depth", [21, *range(850, 1000, 5), 9000])
def test_nesting_of_any_depth_is_refused_without_a_crash(depth):
    with pytest.raises(BadRecord, match=r"nested too deep|from 1 to 6"):
        Record.parse([HEADER, '{"type": "throw", "number": ' + "[" * depth + "]" * depth + "}"])
