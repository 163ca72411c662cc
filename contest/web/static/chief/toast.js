// Says for a few seconds what has just been recorded.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { redraw } from "./model.js";

const SHOWN_MS = 6000;
let latest = null;

export function announce(text) {
  latest = { text, until: performance.now() + SHOWN_MS };
  redraw();
}

export function toast() {
  const shown = latest && performance.now() < latest.until;
  return h("div.toast", { role: "status" }, shown && h("p", icon("tick"), latest.text));
}
