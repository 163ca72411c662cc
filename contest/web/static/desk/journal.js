// Everything that this device has entered at a desk, kept across reloads.
//
// Each item is stored under a name of its own, so two tabs never write over each other's items.
// An item is plain data, and later versions must go on reading it:
//
//   id       its first command id
//   order    its place among the items
//   state    "waiting", "confirmed" or "refused"
//   command  without `id`; a correction has no `seq` either, since a restore renumbers records
//   of       for a correction, what it corrects: {id} or {seq, time}, and its {entry, given}
//   given    the slip or sheet that the volunteer was told to hand over
//   since    when it began to wait, by this device's clock
//   late     whether the volunteer was told to carry on without a verdict
//   attempt  how often it was tried anew after a refusal, each time under a new id
//   sent     each body that may have reached the server under the present id
//   outcome  the server's
//   voided   whether somebody else has undone or amended it

import { recall, remember, rememberedNames } from "../shared/storage.js";

const PREFIX = "journal-1:";
const DROPPED_AT_ONCE = 50;

export class Journal {
  constructor(origin, desk, onChange) {
    this.prefix = `${PREFIX}${origin}:${desk}:`;
    this.onChange = onChange;
    this.byId = new Map();
    this.unsaved = new Set();
    for (const name of rememberedNames(this.prefix)) this.read(name);
    addEventListener("storage", ({ key }) => {
      const name = key?.replace(/^maso:/, "");
      if (!name?.startsWith(this.prefix)) return;
      this.read(name);
      onChange();
    });
  }

  get(id) {
    return this.byId.get(id);
  }

  /** The items in order: all, or those in one state. */
  items(state) {
    const found = [...this.byId.values()].filter((item) => !state || item.state === state);
    return found.sort((a, b) => a.order - b.order || a.id.localeCompare(b.id));
  }

  /** Whether a reload would lose something that the server does not have. */
  get atRisk() {
    return [...this.unsaved].some((id) => this.get(id)?.state === "waiting");
  }

  add(item) {
    const order = Math.max(Date.now(), (this.items().pop()?.order ?? 0) + 1);
    this.put({ order, ...item });
  }

  update(id, changes) {
    if (this.byId.has(id)) this.put({ ...this.get(id), ...changes });
  }

  remove(id) {
    this.byId.delete(id);
    this.unsaved.delete(id);
    remember(this.prefix + id, null);
    this.onChange();
  }

  put(item) {
    const save = () => remember(this.prefix + item.id, item);
    this.byId.set(item.id, item);
    if (save() || (this.makeRoom() && save())) this.unsaved.delete(item.id);
    else this.unsaved.add(item.id);
    this.onChange();
  }

  /** Gives up the oldest confirmed items, of any contest. What still waits is never dropped. */
  makeRoom() {
    const oldest = rememberedNames(PREFIX)
      .map((name) => ({ ...recall(name), name }))
      .filter((item) => item.state === "confirmed")
      .sort((a, b) => a.order - b.order)
      .slice(0, DROPPED_AT_ONCE);
    for (const { name } of oldest) remember(name, null);
    return oldest.length > 0;
  }

  read(name) {
    const item = recall(name);
    if (item?.id && item.command && Array.isArray(item.sent)) this.byId.set(item.id, item);
    else this.byId.delete(name.slice(this.prefix.length));
  }
}
