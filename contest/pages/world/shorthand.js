// @ts-check
// Reads a move as it is typed from a paper tally: "n" for a step north, or "bid vase 30 +".

import { readMove, slotsOf } from "./moves.js";

/**
 * @typedef {import("./moves.js").MoveForm} MoveForm
 * @typedef {(kind: "move" | "choice", name: unknown) => string} NameOf
 */

const MARKS = new Map([
  ["+", true],
  ["-", false],
]);

/** @param {string} text */
function wordsIn(text) {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.split(/[\s,]+/).filter(Boolean);
}

/**
 * The move's name comes first, and may be left out. Then come its fields in order. Any word may be
 * cut short. Gives undefined unless just one move is meant.
 * @param {string} text
 * @param {MoveForm[]} forms
 * @param {NameOf} nameOf
 */
export function parseMove(text, forms, nameOf) {
  const typed = wordsIn(text);
  const readings = forms.flatMap((form) => {
    const fields = form.fields.flatMap((field) => slotsOf(field).map((slot) => ({ field, slot })));
    const cut = typed.length - fields.length;
    const fit = cut < 0 ? 0 : fitOf(typed.slice(0, cut), nameOf("move", form.type));
    const values = fields.map(({ field, slot }, at) => [
      slot,
      valueIn(typed[cut + at] ?? "", field, nameOf),
    ]);
    if (values.some(([, value]) => value === undefined)) return [];
    const { move } = readMove(form, Object.fromEntries(values));
    return move ? [{ value: move, fit }] : [];
  });
  return onlyBest(readings);
}

/**
 * @param {string} word
 * @param {import("./moves.js").Field} field
 * @param {NameOf} nameOf
 */
function valueIn(word, { kind, choices }, nameOf) {
  if (kind === "flag" && MARKS.has(word)) return MARKS.get(word);
  const options = kind === "flag" ? [true, false] : choices;
  if (!options) return word;
  return onlyBest(options.map((value) => ({ value, fit: fitOf([word], nameOf("choice", value)) })));
}

/**
 * 2 for the whole name, 1 for its beginning, and otherwise 0.
 * @param {string[]} typed
 * @param {string} name
 */
function fitOf(typed, name) {
  const whole = wordsIn(name);
  if (typed.join(" ") === whole.join(" ")) return 2;
  return Number(typed.every((word, at) => whole[at]?.startsWith(word)));
}

/** @param {{value: any, fit: number}[]} readings */
function onlyBest(readings) {
  const best = Math.max(1, ...readings.map(({ fit }) => fit));
  const found = readings.filter(({ fit }) => fit === best);
  return found.length === 1 ? found[0].value : undefined;
}
