"""A key that is typed at the home page is tried on every contest."""


def owner(api, key):
    return api.http.get(f"{api.url}/api/key", headers={"Authorization": f"Bearer {key}"})


def test_a_key_finds_its_own_contest_though_there_is_a_newer_one(new_api):
    older, newer = new_api(), new_api()
    found = owner(newer, older.keys["drawer-1"]).json()
    assert found == {"contest": older.id, "desk": "drawer-1", "role": "drawer"}
    assert owner(older, newer.keys["chief"]).json()["contest"] == newer.id


def test_a_mistyped_or_replaced_key_finds_none(api):
    api.do("replace_key", desk="drawer-1")
    for key in (api.keys["drawer-1"], api.keys["chief"][:-1], "x"):
        assert owner(api, key).json()["code"] == "unauthorized"
    assert api.http.get(f"{api.url}/api/key").status_code == 401
