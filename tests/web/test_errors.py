"""An error carries what a page needs to word it."""

import pytest

CHECK = {"team": 1, "problem": 1, "correct": True}


@pytest.mark.parametrize(
    ("fields", "reason", "values"),
    [
        (CHECK | {"correct": "yes"}, "field_invalid", {"field": "correct"}),
        (CHECK | {"vouch": ["honestly"]}, "field_invalid", {"field": "vouch"}),
        (CHECK | {"id": "x" * 65}, "field_too_long", {"field": "id", "limit": 64}),
        (CHECK | {"tema": 1}, "field_unknown", {"field": "tema"}),
        ({"team": 1, "correct": True}, "field_missing", {"field": "problem"}),
    ],
)
def test_a_malformed_command_names_its_field(api, fields, reason, values):
    error = api.send("check_answer", **fields).json()
    assert (error["code"], error["reason"], error["values"]) == ("malformed", reason, values)


def test_so_does_a_command_inside_another_and_a_query(api):
    inner = {"type": "check_answer", **CHECK, "problem": 10**12}
    error = api.send("amend", seq=1, reason="a test", command=inner).json()
    assert (error["reason"], error["values"]["field"]) == ("field_too_large", "problem")
    assert api.get("/events", after=-1).json()["values"] == {"field": "after", "limit": 0}
