// @ts-check
// The drawer's controls: an arrow pad, a button for each other move, and a move's fields.

import { action } from "../desk/parts.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";
import { isStep, readMove, slotsOf } from "./moves.js";
import { moveText, nameOf } from "./words.js";

/**
 * @typedef {import("./moves.js").Draft} Draft
 * @typedef {import("./moves.js").Field} Field
 * @typedef {import("./moves.js").MoveForm} MoveForm
 * @typedef {{canMove: boolean, open: (form: MoveForm | null) => void,
 *   make: (move: import("./moves.js").Move) => void}} Actions
 */

const t = words("desk");
const gameWords = words("game");

const ARROWS = { north: "up", west: "left", south: "down", east: "right" };

/**
 * The first step gets the arrows. `data-move` marks a button that makes a move with each tap.
 * @param {MoveForm[]} forms
 * @param {Actions} actions
 */
export function moveButtons(forms, { canMove, open, make }) {
  const step = forms.find(isStep);
  const disabled = !canMove;
  const arrows =
    step &&
    Object.entries(ARROWS).map(([direction, way]) => {
      const move = { type: step.type, [step.fields[0].name]: direction };
      const props = { keys: [`arrow${way}`], hint: "", "aria-label": moveText(move) };
      const onclick = () => make(move);
      return action(`.${way}`, { ...props, "data-move": true, disabled, onclick }, icon(way));
    });
  const others = forms
    .filter((form) => form !== step)
    .map((form) => {
      const { type, fields } = form;
      const onclick = () => (fields.length ? open(form) : make({ type }));
      const props = { "data-move": !fields.length, disabled, onclick };
      return h("button", props, nameOf("move", type), fields.length > 0 && "…");
    });
  return h(
    "div.move-buttons",
    arrows && h("div.arrows", arrows),
    others.length > 0 && h("div.other-moves", { class: others.length > 2 && "many" }, others),
  );
}

/**
 * @param {Draft} draft
 * @param {boolean} hasMap
 * @param {Actions} actions
 */
export function draftControls(draft, hasMap, { canMove, open, make }) {
  const { form, values, activeField } = draft;
  const { move } = readMove(form, values);
  // A cell is tapped on the map, which then needs the digits' room.
  const isOnMap = activeField?.kind === "cell" && hasMap && !draft.wasTapped;
  const confirm = {
    keys: ["enter"],
    hint: "↵",
    disabled: !(move && canMove),
    onclick: () => move && make(move),
  };
  return h(
    "div.draft",
    h(
      "div.move-fields",
      form.fields.map((field) => fieldRow(draft, field, hasMap)),
    ),
    activeField && !isOnMap && digitKeys(draft),
    h(
      "div.verdicts",
      h("button", { onclick: () => open(null) }, t("cancel")),
      action(".yes", confirm, nameOf("move", form.type)),
    ),
  );
}

/**
 * @param {Draft} draft
 * @param {Field} field
 * @param {boolean} hasMap
 */
function fieldRow(draft, field, hasMap) {
  const { values } = draft;
  const { name, kind, least, most } = field;
  const label = nameOf("field", name);
  const hint =
    kind === "whole"
      ? gameWords("range", { least, most })
      : kind === "cell" && hasMap && t("tapMap");
  const options = (field.choices ?? [false, true]).map((choice) => {
    const isChosen = choice === (values[name] ?? false);
    const onclick = () => Object.assign(values, { [name]: choice });
    return h("button", { "aria-pressed": isChosen, onclick }, nameOf("choice", choice));
  });
  const isWrong = values[name] && readMove({ type: "", fields: [field] }, values).faulty;
  const slots = slotsOf(field).map((slot, at) => {
    const part = kind === "cell" && gameWords(at ? "column" : "row");
    const props = { class: isWrong && "bad", "aria-current": slot === draft.active };
    const onclick = () => draft.focus(slot);
    return h("button.slot", { ...props, onclick }, part && h("small", part), values[slot] ?? "");
  });
  return h(
    "div.move-field",
    { role: "group", "aria-label": label, "data-key": name },
    h("span", label, hint && h("small", hint)),
    h("div", draft.numbers.includes(field) ? slots : options),
  );
}

/** @param {Draft} draft */
function digitKeys(draft) {
  const isSigned = (draft.activeField?.least ?? 0) < 0;
  const keys = [..."12345", "Backspace", ..."67890", ...(isSigned ? "-" : "")].map((key) => {
    const isErase = key === "Backspace";
    const props = { tabindex: -1, "aria-label": isErase ? t("erase") : key };
    const onclick = () => draft.type(key);
    return h("button", { ...props, onclick }, isErase ? icon("erase") : key);
  });
  return h("div.keypad", keys);
}
