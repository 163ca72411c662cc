// Everything that this device has entered at a desk, kept across reloads.
//
// Each item is stored under a name of its own, so two tabs never write over each other's items.
// An item is plain data, and later versions must go on reading it. The first release wrote:
//
//   id         its first command id
//   order      its place among the items
//   state      "waiting", "confirmed", "refused", or "withdrawn" if undone before it was sent
//   command    without `id`; a correction has no `seq` either, since a restore renumbers records
//   of         for a correction, what it corrects: {id} or {seq, time}, and its {entry, given}
//   given      the number of the paper that is handed to the team
//   since      when it began to wait or got its outcome, by this device's clock
//   late       whether the volunteer carried on without a verdict
//   attempt    how often it was tried anew after a refusal, each time under a new id
//   sent       each body that may have reached the server under the present id
//   outcome    the server's; or, with `local`, a refusal by this device's own rules
//   voided     whether somebody else has undone or amended it
//
// An item may also have:
//
//   device     which phone made it
//   practice   whether it was made in practice
//   earlyAt    if it was made while the clock showed "not started": when, by the server's time
//   moment     the room's clock when it was made: {elapsedMs, isOver}
//   madeMs     the `made_ms` of its entry, if the log's format knows that. `of` may have one too
//   overdue    for a move in a world: whether it was sent, and its verdict is long in coming
//   expected   the refusal that this device's rules foresaw when it was sent
//   told       what the volunteer was told to hand over, if the log gave something else
//   onPaper    for a late item that is tried anew: the {entry, given} that the paper has
//   inPlaceOf  for the refusal that is shown when no verdict came: the id of the item sent
//   automatic  whether the outbox made it, to bring the log in line with what was told
//   restores   whether it is an amendment that takes an earlier amendment back
//   reports    for a comparison with a paper: its marks, as in a team's `reported`
//   seen       whether the volunteer has dealt with its refusal, voiding or `told`

import { recall, remember, rememberedNames } from "../../shared/storage.js";
import { isTrouble } from "./items.js";

const PREFIX = "journal-1:";
const DROPPED_AT_ONCE = 50;

export class Journal {
  constructor(origin, desk, onChange) {
    this.prefix = `${PREFIX}${origin}:${desk}:`;
    this.onChange = onChange;
    this.byId = new Map();
    this.unsaved = new Set();
    for (const name of rememberedNames(this.prefix)) this.read(name);
  }

  /** Takes in what another tab has stored under `name`. */
  reread(name) {
    if (!name.startsWith(this.prefix)) return;
    this.read(name);
    this.onChange();
  }

  get(id) {
    return this.byId.get(id);
  }

  /** The items in order: all, or those in one state. */
  items(state) {
    this.sorted ??= [...this.byId.values()].sort(
      (a, b) => a.order - b.order || a.id.localeCompare(b.id),
    );
    return this.sorted.filter((item) => !state || item.state === state);
  }

  /** The `order` that comes after every item's. */
  get nextOrder() {
    return Math.max(Date.now(), (this.items().pop()?.order ?? 0) + 1);
  }

  /** Whether a reload would lose something that the server does not have. */
  get atRisk() {
    return [...this.unsaved].some((id) => this.get(id)?.state === "waiting");
  }

  add(item) {
    this.put({ order: this.nextOrder, ...item });
  }

  update(id, changes) {
    if (this.byId.has(id)) this.put({ ...this.get(id), ...changes });
  }

  remove(id) {
    this.byId.delete(id);
    this.sorted = null;
    this.unsaved.delete(id);
    remember(this.prefix + id, null);
    this.onChange();
  }

  put(item) {
    const save = () => remember(this.prefix + item.id, item);
    this.byId.set(item.id, item);
    this.sorted = null;
    if (save() || (this.makeRoom() && save())) this.unsaved.delete(item.id);
    else this.unsaved.add(item.id);
    this.onChange();
  }

  /** Gives up the oldest settled items, of any contest. Nothing that needs attention is dropped. */
  makeRoom() {
    const oldest = rememberedNames(PREFIX)
      .map((name) => ({ ...recall(name), name }))
      .filter((item) => item.state !== "waiting" && !isTrouble(item))
      .sort((a, b) => a.order - b.order)
      .slice(0, DROPPED_AT_ONCE);
    for (const { name } of oldest) remember(name, null);
    return oldest.length > 0;
  }

  read(name) {
    const item = recall(name);
    this.sorted = null;
    if (item?.id && item.command && Array.isArray(item.sent)) this.byId.set(item.id, item);
    else this.byId.delete(name.slice(this.prefix.length));
  }
}
