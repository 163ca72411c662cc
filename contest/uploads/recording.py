"""`create` and `update`, for files that were uploaded."""

from hashlib import sha256

import msgspec
from msgspec.structs import replace

from contest.errors import PreviewOutdatedError
from contest.files.contest_file import ContestFiles
from contest.files.faults import numbered, quoted
from contest.projections.state import State
from contest.referee.folding import load
from contest.referee.live import Referee
from contest.referee.outcome import worded
from contest.rulings.known_teams import stored_teams
from contest.rulings.prepared_update import prepare_update
from contest.rulings.reprints import corrected_slips, reprints
from contest.rulings.submit import lasting_warnings, plan_of, preview_ruling, record_ruling
from contest.store.contests import Store
from contest.store.credentials import current_keys
from contest.uploads.answer import Call, UploadAnswer
from contest.uploads.kept import kept_files
from contest.uploads.parts import Upload
from contest.uploads.reading import read_upload, with_faults
from contest.words import Words
from contest.words.speaking import say, spoken

Read = tuple[ContestFiles | None, UploadAnswer]


async def create(store: Store, call: Call, upload: Upload) -> Read:
    """A repeat with the same secret and files gets the same keys: a reply may be lost."""
    files, answer = read_upload(upload)
    if not files:
        return None, answer
    contest_id = files.setup.id
    is_new = not await store.exists(contest_id)
    if is_new and call.query.preview:
        return files, answer
    if is_new:
        await store.create(files.setup, files.members, files.stored(), call.secret)
    secret, state = await store.secret(contest_id), await load(store.log(contest_id), contest_id)
    if not is_new and (secret != call.secret or state.files != files.setup):
        message = say("upload.exists", id=quoted(contest_id))
        return None, replace(answer, code="contest_exists", message=message)
    return files, replace(answer, keys=current_keys(secret, state), recorded=is_new)


async def update(store: Store, call: Call, upload: Upload, ruling_id: str) -> Read:
    referee = await Referee.open(store.log(call.contest), call.contest)
    try:
        before = referee.state.copy()
        kept = await kept_files(store, before) if call.query.keep else {}
        files, answer = read_upload(upload, await stored_teams(store, before), kept)
        if files and files.setup.id != call.contest:
            fault = say("upload.other_id", sent=quoted(files.setup.id), id=quoted(call.contest))
            return None, with_faults(answer, [fault])
        if files:
            answer = await _updated(store, referee, before, call, files, answer, ruling_id)
        return files, answer
    finally:
        await referee.close()


async def _updated(
    store: Store,
    referee: Referee,
    before: State,
    call: Call,
    files: ContestFiles,
    answer: UploadAnswer,
    ruling_id: str,
) -> UploadAnswer:
    prepared, game = await prepare_update(store, before, files, ruling_id), before.game
    preview = await preview_ruling(referee, prepared.ruling)
    if refusals := [outcome.code for outcome in preview.outcomes if not outcome.ok]:
        return with_faults(answer, [Words(spoken(), game.name).say(f"refusal.{refusals[0]}")])
    plan = plan_of(referee.state, referee.now(), prepared.ruling)
    changed = list(prepared.changes(referee.state, plan))
    cautions = [worded(game, each, spoken()) for each in lasting_warnings(plan.state, preview)]
    # The rows are matched with the teams anew in each request, so the effect covers the result.
    effect = sha256(msgspec.json.encode((preview.effect, changed))).hexdigest()[:32]
    has_work = bool(preview.commands) or prepared.changes_more
    answer = replace(
        answer,
        warnings=[*answer.warnings, *prepared.warnings, *cautions],
        changed=changed or [prepared.why_no_changes(plan)],
        changes=preview.changes or (),
        reprint=_reprint(referee.state, plan.state),
        effect=effect,
    )
    if call.query.preview:
        return answer
    if has_work and call.query.effect not in (None, effect):
        raise PreviewOutdatedError
    await prepared.store_files(store)
    checked = call.query.effect and preview.effect
    outcome = await record_ruling(referee, store, prepared.ruling, checked, call.key_generation)
    if not outcome.ok:
        raise PreviewOutdatedError
    await prepared.store_contest_file(store)
    return replace(answer, recorded=has_work)


def _reprint(before: State, after: State) -> list[str]:
    kinds, teams = reprints(before, after)
    words = Words(spoken(), after.setup.game)
    named = [words.say(f"chief.documents.{kind}") for kind in kinds]
    own = {"team": teams, "problem": corrected_slips(before, after)}
    return named + [numbered(noun, numbers) for noun, numbers in own.items() if numbers]
