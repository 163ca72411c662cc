// What follows from one journal item alone. `journal.js` lists an item's fields.

import { game } from "./game.js";

export function isEntry({ type }) {
  return type === "check_answer" || type === "swap_problem" || type in game.entries;
}

/** The entry that a command makes, if it makes one. */
export function entryOf(command) {
  if (command.type === "amend") return command.command;
  return isEntry(command) ? command : null;
}

/** Whether it holds a move in a world. That takes effect when it is recorded, so it cannot wait. */
export function isLive(command) {
  return entryOf(command)?.type === "make_move";
}

export function isEditable(entry) {
  return Boolean(entry?.problem || entry?.move);
}

/** The command with its entry changed, be that the command itself or inside an amendment. */
export function withEntry(command, change) {
  if (command.type === "amend") return { ...command, command: change(command.command) };
  return isEntry(command) ? change(command) : command;
}

export function withVouches(command, vouches) {
  if (!vouches.length) return command;
  return withEntry(command, (entry) => ({
    ...entry,
    vouch: [...new Set([...(entry.vouch ?? []), ...vouches])],
  }));
}

/** Two tabs that try an item anew arrive at the same id, so it still counts once. */
export function commandId({ id, attempt }) {
  return attempt ? `${id}-${attempt}` : id;
}

/** What to post. A late item says so and when it was made, and names the slip that changed hands. */
export function bodyOf(item, seq) {
  const { late, given, device, practice, madeMs } = item;
  let { command } = item;
  if (late && isEntry(command)) command = withVouches(command, ["entered_late"]);
  if ((late || item.of) && madeMs !== undefined) {
    command = withEntry(command, (entry) => ({ ...entry, made_ms: madeMs }));
  }
  if (late && command.type === "undo") command = { ...command, vouch: ["entered_late"] };
  if (late && given && entryOf(command)?.type === "swap_problem") {
    command = withEntry(command, (entry) => ({ handed: given, ...entry }));
  }
  return {
    ...command,
    id: commandId(item),
    ...(item.of && { seq }),
    ...(device && { device }),
    ...(practice && { practice }),
  };
}

/** The number of the paper that an accepted outcome hands to the team. */
export function givenBy(outcome) {
  return outcome.problem ?? game.givenBy(outcome) ?? null;
}

/** Whether the item counts, or is expected to. */
export function counts({ state }) {
  return state === "waiting" || state === "confirmed";
}

/** Whether a view as of record `seq` does not show this item yet. */
export function isAfter(item, seq) {
  return item.state === "waiting" || (item.state === "confirmed" && item.outcome.seq > seq);
}

/** Whether the log differs from what the volunteer did or was told, and nobody has dealt with it. */
export function isTrouble(item) {
  return !item.seen && (item.state === "refused" || Boolean(item.voided) || wasMistold(item));
}

export function wasMistold({ told }) {
  return told !== undefined;
}

/** The item's state, but "sending" while a verdict is still expected. */
export function fateOf({ state, late, overdue }) {
  return state === "waiting" && !late && !overdue ? "sending" : state;
}

/** If an amendment was taken back by this item, or is it: the `{command, given}` that counts again. */
export function restoredBy({ restores, state, command, given, of }) {
  if (restores) return { command, given };
  const isWithdrawn = state === "withdrawn" && command.type === "amend";
  return isWithdrawn ? { command: of.entry, given: of.given } : null;
}

/** What a correction of this item takes as its `of`. */
export function asTarget({ id, command, given, madeMs }) {
  return { id, entry: entryOf(command), given, madeMs };
}
