// What follows from a journal item alone.

const ENTRY_TYPES = ["check_answer", "swap_problem", "issue_sheet", "draw_piece"];

export function isEntry(command) {
  return ENTRY_TYPES.includes(command.type);
}

/** The check, swap, sheet issue or draw that a command makes, if it makes one. */
export function entryOf(command) {
  if (command.type === "amend") return command.command;
  return isEntry(command) ? command : null;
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

/** What to post. A late item says that it is late, and names the slip that changed hands. */
export function bodyOf(item, seq) {
  let { command } = item;
  if (item.late && isEntry(command)) command = withVouches(command, ["entered_late"]);
  if (item.late && item.given && entryOf(command)?.type === "swap_problem") {
    command = withEntry(command, (entry) => ({ handed: item.given, ...entry }));
  }
  return { ...command, id: commandId(item), ...(item.of && { seq }) };
}

/** The slip or sheet that an accepted outcome gives. */
export function givenBy(outcome) {
  return outcome.problem ?? outcome.sheet ?? null;
}

/** Whether a view as of record `seq` does not show this item yet. */
export function isAfter(item, seq) {
  return item.state === "waiting" || (item.state === "confirmed" && item.outcome.seq > seq);
}
