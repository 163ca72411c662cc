// @ts-check
// A game's names and moves in words. Where the game has none for a name, the name itself stands.

import { hasWords, words } from "../shared/words.js";

const t = words("game");

/**
 * @param {"move" | "field" | "choice" | "label"} kind
 * @param {unknown} name
 * @returns {string}
 */
export function nameOf(kind, name) {
  const key = `${kind}.${name}`;
  return hasWords(`game.${key}`) ? t(key) : String(name);
}

/**
 * Such as "Step, north" or "Bid, Lot 2, Amount 30", as `words/moves.py` says it.
 * @param {import("./moves.js").Move} move
 */
export function moveText({ type, ...fields }) {
  const told = Object.entries(fields).map(([name, value]) => {
    if (typeof value === "string") return nameOf("choice", value);
    if (Array.isArray(value)) return t("cell", { row: value[0], column: value[1] });
    const shown = typeof value === "boolean" ? nameOf("choice", value) : value;
    return `${nameOf("field", name)} ${shown}`;
  });
  return [nameOf("move", type), ...told].join(", ");
}

/**
 * An entry's values, as the catalogue's sentences take them.
 * @param {{move?: import("./moves.js").Move}} entry
 */
export function worded(entry) {
  return entry.move ? { ...entry, move: moveText(entry.move) } : entry;
}
