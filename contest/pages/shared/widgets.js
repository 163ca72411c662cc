// @ts-check
// The parts that both the console and the set-up's form are made of.

import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {unknown[]} content
 */
export function card(title, ...content) {
  return h("section.card", { "aria-label": title }, h("h2", title), content);
}

/**
 * @param {unknown} label
 * @param {(event: any) => unknown} onclick
 */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}
