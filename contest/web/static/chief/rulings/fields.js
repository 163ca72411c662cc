// The fields of a ruling. Each has a `name`, draws its control, and reads its value: undefined
// where it is left out, and a `FieldError` where it cannot be used.

import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { model } from "../model.js";
import { labelled } from "../widgets.js";

const t = words("chief.fields");

const MAX_LISTED = 10_000;

export class FieldError extends Error {}

/** `parse` gives undefined for text that is not what the word `wants` describes. */
export function typed(name, { optional, parse = (text) => text, wants, ...props } = {}) {
  const label = () => (optional ? t("optional", { name: t(name) }) : t(name));
  return {
    name,
    control: (value, set) => {
      const own = { name, value, autocomplete: "off", oninput: (event) => set(event.target.value) };
      return labelled(label(), h("input", { ...own, ...props }));
    },
    read: (value) => {
      const text = String(value ?? "").trim();
      if (!text && optional) return undefined;
      const read = text ? parse(text) : undefined;
      if (read === undefined) throw new FieldError(t(text ? wants : "fillIn", { name: t(name) }));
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

export function numbers(name, options) {
  return typed(name, {
    parse: parseNumbers,
    wants: "wantsList",
    placeholder: "1-10, 25",
    ...options,
  });
}

/** "1-3, 7" as [1, 2, 3, 7]. */
export function parseNumbers(list) {
  const found = new Set();
  for (const part of list
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean)) {
    const [, first, last = first] = part.match(/^(\d{1,9})(?:-(\d{1,9}))?$/) ?? [];
    if (!first || last - first < 0 || found.size + (last - first) >= MAX_LISTED) return undefined;
    for (let number = Number(first); number <= last; number++) found.add(number);
  }
  return found.size ? [...found] : undefined;
}

/** `options` are `[value, label]`. The first is chosen at first. */
export function choice(name, options) {
  const index = (value) =>
    Math.max(
      0,
      options.findIndex(([each]) => each === value),
    );
  return {
    name,
    control: (value, set) => {
      const onchange = (event) => set(options[event.target.value][0]);
      const items = options.map(([, label], at) => h("option", { value: at }, label));
      return labelled(t(name), h("select", { name, value: index(value), onchange }, items));
    },
    read: (value) => options[index(value)]?.[0],
  };
}

export function desk(...roles) {
  const desks = model.setup.desks.filter((each) => roles.includes(each.split("-")[0]));
  return choice(
    "desk",
    desks.map((each) => [each, deskName(each)]),
  );
}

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
