"""A diploma for each team, or for each pupil."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from contest.attachments.diplomas import DiplomaDesign
from contest.attachments.images import embeddable
from contest.errors import BadInputError
from contest.printouts.after.places import Placing, placings
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.document import Document
from contest.printouts.pack.codes import as_svg, link_qr
from contest.printouts.selection import check_teams
from contest.printouts.text import joined, one_line
from contest.printouts.typeset import as_pdf, typeset_in_parts
from contest.projections.scope import EVERYWHERE, Scope
from contest.projections.state import State
from contest.words import Words
from contest.words.collation import sort_key

PAGES_AT_ONCE = 400
_NOT_SVG = (b"%PDF-", b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF")

Members = Mapping[str, Mapping[int, str]]
"""Pupils' names, by contest id and team."""


def diplomas(
    sites: Sequence[State],
    members: Members,
    words: Words,
    teams: Collection[int] = (),
    top: int | None = None,
    designs: Mapping[str, DiplomaDesign] | None = None,
    each_pupil: bool | None = None,
    scope: Scope = EVERYWHERE,
    website: str = "",
) -> Document:
    """The place is the one in the team's category, if it has one. Below `top` none is named.

    `designs` are by contest id, and a site with none takes the first.
    """
    warnings = check_teams(sites, teams)
    chosen = [
        placing for placing in placings(sites, teams, scope) if not placing.standing.disqualified
    ]
    if not chosen:
        message = "No team gets a diploma: each is disqualified, has withdrawn or plays elsewhere."
        raise BadInputError(message, reason="no_diplomas")
    by_name = sort_key(words)
    chosen.sort(key=lambda placing: by_name(placing.standing.category))
    ranked = [
        placing.standing.category for placing in placings(sites, (), scope) if placing.standing.rank
    ]
    rivals = Counter(ranked) | Counter({"": len(ranked)})
    designs = designs or {"": DiplomaDesign()}
    pages = []
    for placing in chosen:
        site = placing.site.setup.id
        owner = site if site in designs else next(iter(designs))
        pupils = members.get(site, {}).get(placing.standing.team, "")
        is_for_each = designs[owner].each_pupil if each_pupil is None else each_pupil
        common = {
            "title": joined(placing.site.setup.title, scope.name),
            "team": placing.standing.team,
            "source": proof_of([placing.site], words).sources[0],
            "design": owner,
            "qr": _verifier_code(website or designs[owner].website, placing),
            "lettering": _lettering(designs[owner].at(placing.site_name)),
            **_award(placing, rivals[placing.standing.category], top, words),
        }
        pages += [common | each for each in _recipients(placing, pupils, is_for_each, words)]
    files = {
        f"{owner}-{part}": _printable(part, picture)
        for owner, design in designs.items()
        for part, picture in (("background", design.background), ("logo", design.logo))
        if picture
    }
    data = {
        "title": title_of(sites),
        "proof": proof_of(sites, words),
        "pictures": list(files),
        "design_of_page": [page["design"] for page in pages],
    }
    parts = [{"pages": pages[n : n + PAGES_AT_ONCE]} for n in range(0, len(pages), PAGES_AT_ONCE)]
    game = sites[0].setup.game
    document = typeset_in_parts("diplomas.pdf", "diplomas", words, data, parts, files, game)
    return document._replace(warnings=warnings + document.warnings)


def _verifier_code(website: str, placing: Placing) -> str:
    if not website:
        return ""
    if not website.startswith(("https://", "http://")):
        raise BadInputError(Words().say("error.bad_website"), reason="bad_website")
    folder = website.removesuffix("index.html").rstrip("/")
    link = f"{folder}/verify.html?hash={placing.site.hash}&team={placing.standing.team}"
    return as_svg([(0, 0, link_qr(link))], 1, (1, 1))


def _printable(part: str, picture: bytes) -> bytes:
    try:
        picture = embeddable(picture)
    except BadInputError as error:
        cause = Words().cause(error)
        raise BadInputError(f"The diplomas' {part} cannot be printed: {cause}.") from None
    return picture if picture.startswith(_NOT_SVG) else as_pdf(picture)


def _lettering(design: DiplomaDesign) -> dict[str, object]:
    """What follows a signatory's first comma goes under the name."""
    signatories = [each.partition(",")[::2] for each in design.signatories]
    return {"date": design.date, "signatories": [list(map(one_line, s)) for s in signatories]}


def _recipients(
    placing: Placing, pupils: str, is_for_each: bool, words: Words
) -> Iterator[dict[str, object]]:
    """A team whose pupils are not known gets one diploma in any case."""
    name, school = one_line(placing.standing.name), one_line(placing.team.registration.school)
    names = [one_line(each) for each in pupils.split(",") if each.strip()] if is_for_each else []
    for pupil in names:
        awarded, team = (
            words.say("print.diplomas.awarded_pupil"),
            words.say("print.diplomas.of_team", name=name),
        )
        yield {"awarded": awarded, "name": pupil, "school": school, "beneath": team}
    if not names:
        awarded = words.say("print.diplomas.awarded")
        yield {"awarded": awarded, "name": name, "school": school, "beneath": one_line(pupils)}


def _award(placing: Placing, rivals: int, top: int | None, words: Words) -> dict[str, object]:
    def say(key: str, **values: object) -> str:
        return words.say(f"print.diplomas.{key}", **values)

    standing, place = placing.standing, placing.place
    details = [words.say("print.common.points", points=standing.score)] * standing.took_part
    if place is None or (top is not None and place > top):
        heading, reason = say("participation"), say("as_guest" if standing.guest else "took_part")
    else:
        heading = say("title")
        reason = say("for_place", place=words.say("print.common.place", rank=place))
        details.append(say("of_teams", teams=rivals))
        if placing.category_rank:
            details.append(
                say("overall", place=words.say("print.common.place", rank=standing.rank))
            )
    category = standing.category and say("in_category", category=one_line(standing.category))
    return {"heading": heading, "place": reason, "category": category, "details": joined(*details)}
