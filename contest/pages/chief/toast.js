// Says for a few seconds what has just been recorded, or what could not be done.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { errorText } from "../shared/words.js";
import { redraw } from "./model.js";

const SHOWN_MS = 6000;
let latest = null;

export function announce(text, tone = "good") {
  latest = { text, tone, until: performance.now() + SHOWN_MS };
  redraw();
}

export function toast() {
  const { text, tone, until } = latest ?? {};
  const shown = h("p", { "data-tone": tone }, icon(tone === "good" ? "tick" : "stop"), text);
  return h("div.toast", { role: "status" }, performance.now() < until && shown);
}

export const announceFailure = (error) => announce(errorText(error), "bad");
