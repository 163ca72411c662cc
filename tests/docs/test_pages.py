import re

from docs.reference import PAGE, reference
from tests.support.docs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)}


def test_the_reference_is_what_the_code_says():
    """If not, run `make reference`."""
    assert PAGE.read_text(encoding="utf-8") == reference()


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    reached = set()
    for page in PAGES:
        for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
            target = (page.parent / name).resolve() if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)
            reached |= {target} if page is PAGES[0] else set()
    assert set(PAGES[1:]) <= reached


def test_every_file_that_the_code_page_names_exists():
    text = (ROOT / "docs/code.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/]+/(?:[\w.-]+\.\w+)?)`", text)
    assert len(named) > 30
    assert [n for n in named if not ((ROOT / n).exists() or (ROOT / "contest" / n).exists())] == []
