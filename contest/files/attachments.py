"""The files that a contest file names beside its lists: two PDFs, and the diplomas' pictures."""

import datetime
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from contest.attachments.diplomas import MAX_SIGNATORIES, DiplomaDesign
from contest.attachments.images import check_image
from contest.attachments.limits import MAX_IMAGE_BYTES, MAX_PDF_BYTES
from contest.attachments.pages import check_pages
from contest.errors import BadInputError
from contest.events.limits import MAX_NAME
from contest.files.labels import label_key
from contest.files.settings import Settings
from contest.files.text import read_bytes
from contest.words.speaking import cause_of, say


class Attachments(NamedTuple):
    """`contents` are by the field of the set-up that holds their hash."""

    contents: dict[str, bytes]
    paths: list[Path]
    stated: set[int]
    """The problems whose slips show a page of the statements."""


def read_attachments(settings: Settings, problems: int, sites: Collection[str]) -> Attachments:
    found, report = Attachments({}, [], set()), settings.report

    def read(*keys: str, limit: int) -> bytes:
        path, _ = settings.file(*keys)
        found.paths.append(path)
        return read_bytes(path, limit)

    for key in ("statements", "solutions"):
        if settings.value(key) is not None:
            with report.at(place := settings.place(key)):
                found.contents[key] = content = read(key, limit=MAX_PDF_BYTES)
                if problems:
                    filled, warnings = check_pages(content, problems, for_teams=key == "statements")
                    found.stated.update(filled if key == "statements" else ())
                    for warning in warnings:
                        report.warn(place, cause_of(warning))
    if found.contents.get("statements", b"") == found.contents.get("solutions"):
        cause = say("fault.solutions_are_statements")
        report.warn(settings.place("solutions"), cause)
    design: dict[str, Any] = {}
    for key, value in settings.section("diplomas").items():
        with report.at(settings.place("diplomas", key)):
            if key in ("background", "logo"):
                design[key] = read("diplomas", key, limit=MAX_IMAGE_BYTES)
                check_image(design[key])
            elif key == "sites":
                design[key] = _site_letterings(settings, sites)
            else:
                design[key] = _diploma_setting(key, value)
    if design:
        found.contents["diplomas"] = DiplomaDesign(**design).encode()
    return found


def _site_letterings(settings: Settings, sites: Collection[str]) -> dict[str, dict[str, object]]:
    found: dict[str, dict[str, object]] = {}
    by_key = {label_key(site): site for site in sites}
    for written in settings.table("diplomas", "sites"):
        keys = ("diplomas", "sites", written)
        if (site := by_key.get(label_key(written))) is None:
            settings.report.fault(settings.place(*keys), say("fault.no_such_site"))
            continue
        for key, value in settings.table(*keys).items():
            with settings.report.at(settings.place(*keys, key)):
                if key not in ("date", "signatories"):
                    raise BadInputError(say("fault.site_keys"))
                found.setdefault(site, {})[key] = _diploma_setting(key, value)
    return found


def _diploma_setting(key: str, value: object) -> object:
    match key, value:
        case "each_pupil", bool():
            return value
        case "each_pupil", _:
            raise BadInputError(say("fault.as_a_flag"))
        case "date", datetime.date():
            return value.isoformat()[:10]
        case "signatories", list() if len(value) > MAX_SIGNATORIES:
            raise BadInputError(say("fault.too_many_signatories", most=MAX_SIGNATORIES))
        case "signatories", _:
            return tuple(map(_line, value if isinstance(value, list) else [value]))
    return _line(value)


def _line(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_NAME:
        raise BadInputError(say("fault.as_text", most=MAX_NAME))
    return " ".join(value.split())
