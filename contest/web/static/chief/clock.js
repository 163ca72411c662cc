// The countdown, and the controls that the phase allows.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { phaseName, words } from "../shared/words.js";
import { countdown, redraw } from "./model.js";
import { closeDesks, endPlay, extend, finalise, reopen } from "./rulings/clock.js";
import { Sender } from "./sender.js";
import { button, note } from "./widgets.js";

const t = words("chief.clock");

const sender = new Sender(redraw);

/** These need no confirmation: a pause is undone by a resume. */
function atOnce(type, picture) {
  const props = { class: "primary", "data-key": "clock", "aria-busy": sender.busy };
  // The second half of a double click would land on the opposite button.
  const onclick = (event) => event.detail < 2 && sender.send({ type });
  return button([icon(picture), t(type)], onclick, props);
}

const opens = (name, ruling) => button(`${t(name)}…`, ruling, { "data-key": name });

const CONTROLS = {
  ready: () => [atOnce("start_clock", "play"), opens("extend", extend)],
  running: () => [atOnce("pause_clock", "pause"), opens("extend", extend), opens("end", endPlay)],
  paused: () => [atOnce("resume_clock", "play"), opens("extend", extend), opens("end", endPlay)],
  last_call: () => [opens("extend", extend), opens("closeAll", () => closeDesks())],
  closed: () => [opens("extend", extend), opens("finalise", finalise)],
  final: () => opens("reopen", reopen),
};

export function clockBar() {
  const { phase, text } = countdown;
  return h(
    "div.clock",
    { "data-phase": phase },
    h("span.time", { role: "timer" }, text),
    h("span.phase", { role: "status" }, phaseName(phase)),
    h("div.controls", CONTROLS[phase]()),
    sender.trouble && note("bad", sender.trouble),
  );
}
