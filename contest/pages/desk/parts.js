// Small parts that the three roles' screens share.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";

const t = words("desk");

/** A button that a key presses too. The first of `keys` is shown where there is a keyboard. */
export function action(selector, { keys, hint = keys?.[0], ...props }, ...children) {
  const shortcut = hint && h("kbd", { "aria-hidden": true }, hint.toUpperCase());
  return h(`button${selector}`, { ...props, "data-keys": keys?.join(" ") }, children, shortcut);
}

export function note(kind, text, ...more) {
  const sign = { good: "tick", bad: "stop", wait: "warning" }[kind];
  return h("p.note", { class: kind }, sign && icon(sign), h("span", text), more);
}

export function field({ form }, name) {
  const input = h("input", {
    id: name,
    value: form.texts[name],
    // For numbers the page has a keypad of its own, which covers nothing.
    inputmode: name === "answer" ? "text" : "none",
    autocomplete: "off",
    onfocus: () => form.active !== name && form.focus(name),
    onclick: () => form.focus(name),
    oninput: ({ target: { value } }) => {
      // A stray letter in a number's field must not count as a change, which would clear the rest.
      if (name === "answer" || value.replace(/\D/g, "") !== form.texts[name]) form.set(name, value);
    },
  });
  const classes = [form.active === name && "active", form.texts[name].length > 4 && "long"];
  return h("label.field", { class: classes, "data-key": name }, h("span", t(name)), input);
}

/** The problems that the team is likely to have come with, each a tap away. */
export function problemChips({ form, team }, numbers) {
  const chip = (n) => {
    const solved = team.isSolved(n);
    const label = t(solved ? "solvedProblem" : "problemNumber", { n });
    const props = { "aria-label": label, onclick: () => form.choose("problem", n) };
    return h("button.chip", { ...props, class: solved && "good" }, n, solved && icon("tick"));
  };
  return h("div.chips", numbers.map(chip));
}
