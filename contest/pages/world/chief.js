// @ts-check
// The share of the console of any game that is played in a world. See `chief/game.js`.

import { Fetched } from "../chief/fetched.js";
import { goTo, model } from "../chief/model.js";
import { hasRooms, roomNames } from "../chief/rooms.js";
import { choice, FieldError, flag, typed } from "../chief/rulings/fields.js";
import { card, whenFetched } from "../chief/widgets.js";
import { h } from "../shared/dom.js";
import { words } from "../shared/words.js";
import { cellsIn, readMove, slotsOf, valuesOf } from "./moves.js";
import { picture } from "./picture.js";
import { parseMove } from "./shorthand.js";
import { nameOf, worded as wordedEntry } from "./words.js";

/**
 * @typedef {import("./moves.js").Field} Field
 * @typedef {import("./moves.js").MoveForm} MoveForm
 * @typedef {import("./picture.js").WorldView} WorldView
 */

const t = words("chief.world");
const gameWords = words("game");

const present = new Fetched(1000, { polls: true });
const past = new Fetched(2000);
const teamView = new Fetched(2000, { polls: true });
const teamWorld = new Fetched(1000);

/** @param {WorldView} world */
function withRound(world) {
  return [h("p.muted", t("round", world)), picture(world)];
}

export function liveCard() {
  const rooms = roomNames().map((/** @type {string} */ name) => [name, name]);
  const field = choice("room", rooms);
  const room = field.read(model.place.world);
  const hasChoice = hasRooms() && !model.setup.one_clock;
  const query = hasChoice ? `?${new URLSearchParams({ room })}` : "";
  return card(
    gameWords("title"),
    hasChoice && field.control(room, (/** @type {string} */ world) => goTo({ world })),
    whenFetched(present.steadilyAt(`/replay/world${query}`), withRound),
  );
}

/** @param {URLSearchParams} moment */
export function pastCard(moment) {
  return card(t("then"), whenFetched(past.steadilyAt(`/replay/world?${moment}`), withRound));
}

/** @param {{world: WorldView}} explanation */
export const boards = ({ world }) => picture(world);

/** @param {number} team */
export function teamFacts(team) {
  const { moves_left: n, player } = teamView.at(`/teams/${team}`).value ?? {};
  if (!player) return null;
  const fact = (/** @type {[string, unknown]} */ [name, value]) => {
    const shown = typeof value === "object" ? JSON.stringify(value) : nameOf("choice", value);
    return h("span.badge", `${nameOf("label", name)}: ${shown}`);
  };
  const left = h("span.badge", { class: n < 0 ? "bad" : "good" }, t("movesLeft", { n }));
  return h("p.player", left, Object.entries(player).map(fact));
}

/**
 * The form's `move` is the old entry's move, until it is changed. Then it is `{type, values}`.
 * @param {any} [move]
 * @returns {{form: MoveForm, values: import("./moves.js").Values}}
 */
function filledIn(move = {}) {
  /** @type {MoveForm[]} */
  const forms = model.setup.moves;
  const form = forms.find(({ type }) => type === move.type) ?? forms[0];
  const firsts = form.fields.flatMap(({ name, choices }) => (choices ? [[name, choices[0]]] : []));
  const values =
    move.values instanceof Map ? Object.fromEntries(move.values) : valuesOf(form, move);
  return { form, values: { ...Object.fromEntries(firsts), ...values } };
}

/**
 * A map, which no move's own field can be mistaken for.
 * @param {MoveForm} form
 * @param {import("./moves.js").Values} values
 */
const changed = ({ type }, values) => ({ type, values: new Map(Object.entries(values)) });

/** @param {Field} field */
function inputsOf(field) {
  const { name, kind, choices, least, most } = field;
  const label = nameOf("field", name);
  const options = choices?.map((each) => [each, nameOf("choice", each)]);
  if (options) return [choice(name, options, label)];
  if (kind === "flag") return [flag(name, label)];
  if (kind === "whole")
    return [typed(name, { label, placeholder: gameWords("range", { least, most }) })];
  const [row, column] = slotsOf(field);
  return [
    typed(row, { label: `${label}, ${gameWords("row")}` }),
    typed(column, { label: `${label}, ${gameWords("column")}` }),
  ];
}

/** One field, whose controls are the move's type and that type's own fields. */
const moveField = {
  name: "move",
  control: (/** @type {any} */ move, /** @type {(move: object) => void} */ set) => {
    const { form, values } = filledIn(move);
    const types = model.setup.moves.map((/** @type {MoveForm} */ { type }) => [
      type,
      nameOf("move", type),
    ]);
    return [
      choice("move", types, t("move")).control(form.type, (/** @type {string} */ type) =>
        set({ type }),
      ),
      form.fields
        .flatMap(inputsOf)
        .map(({ name, control }) =>
          control(values[name], (/** @type {unknown} */ value) =>
            set(changed(form, { ...values, [name]: value })),
          ),
        ),
    ];
  },
  read: (/** @type {any} */ given) => {
    const { form, values } = filledIn(given);
    const { move, faulty } = readMove(form, values);
    if (faulty) throw new FieldError(t("faulty", { name: nameOf("field", faulty.name) }));
    return move;
  },
};

/**
 * The team's picture as it is now. A click fills the move's first cell that is empty, or its last.
 * @param {any} dialog
 */
function teamPicture(dialog) {
  const { team, move } = dialog.values;
  const world = /^\d+$/.test(team) && teamWorld.at(`/teams/${team}/world`).value;
  if (!world) return null;
  const { form, values } = filledIn(move);
  const cells = form.fields.filter(({ kind }) => kind === "cell").map(slotsOf);
  const onCell = (/** @type {number[]} */ cell) => {
    const [row, column] = cells.find(([first]) => !values[first]) ?? cells[cells.length - 1];
    dialog.set({ move: changed(form, { ...values, [row]: cell[0], [column]: cell[1] }) });
  };
  return picture(world, { chosen: cellsIn(form, values), onCell: cells.length > 0 && onCell });
}

export const worded = wordedEntry;

export const moves = { make_move: { fields: () => [moveField], picture: teamPicture } };

export const tallies = {
  drawer: {
    columns: () => {
      const parse = (/** @type {string} */ text) => parseMove(text, model.setup.moves, nameOf);
      return [{ ...typed("move", { label: t("move"), parse, wants: "wantsMove" }), isText: true }];
    },
    entry: (/** @type {object} */ values) => ({ type: "make_move", ...values }),
  },
};
