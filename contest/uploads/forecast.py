"""The slow part of a preview: a slip as it will print, the pack's size, and the rehearsal."""

import io
from collections.abc import Callable
from itertools import count

import pypdfium2
from msgspec.structs import replace
from PIL import ImageOps

from contest.files.contest_file import ContestFiles
from contest.printouts.order import Order
from contest.printouts.pack import Pack
from contest.referee.offline import OfflineReferee
from contest.rehearsal import Assumptions
from contest.rehearsal.forecast import forecast
from contest.store.credentials import current_keys
from contest.uploads.answer import UploadAnswer, Volunteers
from contest.words.speaking import spoken

SLIP_SCALE = 2


def with_forecast(
    files: ContestFiles, answer: UploadAnswer, tell: Callable[[UploadAnswer], None]
) -> UploadAnswer:
    """`tell` gets the answer so far, before each step."""
    tell(replace(answer, doing="paper"))
    answer, days = _with_paper(files, answer), count()

    def announce(_: str) -> None:
        tell(replace(answer, doing="rehearsal", days_played=next(days)))

    result = forecast(files.setup, Assumptions(), 0, announce)
    planned, needed = result.planned, result.needed
    wait_s = round(max((role.mean_wait_s for role in planned.roles), default=0))
    rooms = needed.rooms or {"": needed.desks}
    advice = Volunteers(
        planned.volunteers, wait_s, needed.volunteers, needed.checkers_per_desk, rooms
    )
    return replace(answer, volunteers=advice)


def _with_paper(files: ContestFiles, answer: UploadAnswer) -> UploadAnswer:
    state = OfflineReferee(files.setup).state
    order = Order("pack", spoken(), address="http://localhost")
    whole = Pack(state, order, current_keys(b"sample", state), files.pdf)
    slips = replace(order, pages=("slips",), problems=(1,), teams=(files.setup.teams[0].number,))
    first, picture = next(iter(Pack(state, slips, None, files.pdf))), io.BytesIO()
    with pypdfium2.PdfDocument(first.content) as document:
        page = document[0].render(SLIP_SCALE, grayscale=True).to_pil()
        above_the_footer = page.crop((0, 0, page.width, page.height * 95 // 100))
        page.crop(ImageOps.invert(above_the_footer).getbbox()).save(picture, "PNG")
    return replace(answer, pages=whole.pages, slip=picture.getvalue())
