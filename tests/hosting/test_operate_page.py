import re
import tomllib

from tests.support.docs import ROOT, run_page


def test_the_drill_restores_the_same_keys_on_a_spare_laptop(tmp_path):
    assert "The printed desk cards still work" in run_page("docs/operate.md", tmp_path)


def test_the_page_names_every_setting_and_every_alarm():
    sources = [*ROOT.glob("contest/**/*.py"), *ROOT.glob("workers/*.py")]
    code = "".join(path.read_text() for path in sources)
    settings = set(re.findall(r'"(CONTEST_[A-Z_]+)"', code)) - {"CONTEST_SUPERVISED"}
    alarms = tomllib.loads((ROOT / "contest/words/en.toml").read_text())["alarm"]
    kinds = [key.removesuffix("_title") for key in alarms if key.endswith("_title")]
    page = (ROOT / "docs/operate.md").read_text()
    assert len(kinds) >= 10
    assert [name for name in [*settings, *kinds] if f"`{name}`" not in page] == []
