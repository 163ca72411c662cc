// The fields of a form. Each has a `name`, draws its control, and reads its value: undefined
// where it is left out, and a `FieldError` where it cannot be used.

import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { update } from "../model.js";
import { desksOf, hasRooms, roomNames } from "../rooms.js";
import { labelled } from "../widgets.js";

const t = words("chief.fields");

const MAX_LISTED = 10_000;

export class FieldError extends Error {}

/** The `values` that the fields read from what was typed, as `finish` leaves them, or a `fault`. */
export function readFields(fields, typedValues, finish = (values) => values) {
  try {
    const entries = fields.map(({ name, read }) => [name, read(typedValues[name])]);
    return { values: finish(Object.fromEntries(entries)) };
  } catch (error) {
    if (error instanceof FieldError) return { fault: error.message };
    throw error;
  }
}

/** The fields' controls, which write to `values`. */
export function controlsOf(fields, values) {
  return fields.map(({ name, control }) =>
    control(values[name], (value) => update(values, { [name]: value })),
  );
}

/**
 * `parse` gives undefined for text that is not what the word `wants` describes. An `optional`
 * field that is left empty reads as `blank`. `suggestions` are offered while typing.
 */
export function typed(name, options = {}) {
  const { optional, blank, parse = (text) => text, wants, suggestions, ...rest } = options;
  const { label = t(name), tag = "input", ...props } = rest;
  const list = suggestions && `${name}-suggestions`;
  return {
    name,
    label,
    control: (value, set) => {
      const oninput = (event) => set(event.target.value);
      return labelled(optional ? t("optional", { name: label }) : label, [
        h(tag, { name, value, autocomplete: "off", list, oninput, ...props }),
        list &&
          h(
            "datalist",
            { id: list },
            suggestions.map((each) => h("option", each)),
          ),
      ]);
    },
    read: (value) => {
      const text = String(value ?? "").trim();
      if (!text && optional) return blank;
      const read = text ? parse(text) : undefined;
      if (read === undefined) throw new FieldError(t(text ? wants : "fillIn", { name: label }));
      return read;
    },
  };
}

export const text = (name, options) => typed(name, { maxlength: 200, ...options });
export const reason = (options) => typed("reason", { maxlength: 1000, ...options });

export function whole(name, options) {
  const parse = (typedText) => {
    const bare = typedText.replace(/\s/g, "").replace("−", "-");
    return /^[+-]?\d{1,9}$/.test(bare) ? Number(bare) : undefined;
  };
  return typed(name, { parse, wants: "wantsWhole", ...options });
}

/** One key for yes or no. */
export function mark(name, options) {
  const marks = { "+": true, 1: true, "-": false, "−": false, 0: false };
  return typed(name, { parse: (key) => marks[key], wants: "wantsMark", maxlength: 1, ...options });
}

export function numbers(name, options) {
  const own = { parse: parseNumbers, wants: "wantsList", placeholder: "1-10, 25" };
  return typed(name, { ...own, ...options });
}

/** "1-3, 7" as [1, 2, 3, 7]. */
function parseNumbers(list) {
  const found = new Set();
  const parts = list.replace(/\s*[-–]\s*/g, "-").split(/[\s,;]+/);
  for (const part of parts.filter(Boolean)) {
    const [, first, last = first] = part.match(/^(\d{1,9})(?:-(\d{1,9}))?$/) ?? [];
    if (!first || last - first < 0 || found.size + (last - first) >= MAX_LISTED) return undefined;
    for (let number = Number(first); number <= last; number++) found.add(number);
  }
  return found.size ? [...found] : undefined;
}

/** `options` are `[value, label]`. The first is chosen at first. */
export function choice(name, options, label = t(name)) {
  const values = options.map(([value]) => value);
  const index = (value) => Math.max(0, values.indexOf(value));
  return {
    name,
    control: (value, set) => {
      const onchange = (event) => set(values[event.target.value]);
      const items = options.map(([, shown], at) => h("option", { value: at }, shown));
      return labelled(label, h("select", { name, value: index(value), onchange }, items));
    },
    read: (value) => values[index(value)],
  };
}

/** A choice of one of `names` or, at first, of all. With no names it is no field. */
export function oneOrAll(name, names, show = (each) => each) {
  const options = [[undefined, t("all")], ...names.map((each) => [each, show(each)])];
  return names.length ? [choice(name, options)] : [];
}

export const roomOrAll = () => oneOrAll("room", hasRooms() ? roomNames() : []);

export function flag(name, label = t(name)) {
  return {
    name,
    control: (value, set) => {
      const onchange = (event) => set(event.target.checked);
      const box = h("input", { type: "checkbox", name, checked: Boolean(value), onchange });
      return h("label.flag", box, label);
    },
    read: (value) => value || undefined,
  };
}

/** The field for one of a struct's, as events/fields.py describes it. */
export function fieldOf({ name, kind, required, roles, choices, max_length: maxlength }) {
  const optional = !required;
  if (kind === "flag") return flag(name);
  if (kind === "whole") return whole(name, { optional });
  if (kind === "numbers") return numbers(name, { optional });
  const options = roles
    ? desksOf(...roles).map((each) => [each, deskName(each)])
    : choices?.map((each) => [each, t(each)]);
  if (options) return choice(name, optional ? [[undefined, "–"], ...options] : options);
  return typed(name, { optional, maxlength });
}
