// @ts-check
// Calls for help, on the console and a lead's page. They ring until they are closed.

import { isSoundAwake, playTune, wakeSound } from "../desk/sound.js";
import { formatDuration } from "./countdown.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { deskName, words } from "./words.js";

/** @typedef {import("api").Call} Call */

const t = words("lead");

const TUNE = { wave: "square", hertz: [988, 740, 988, 740], seconds: 0.18 };
const RING_EVERY_MS = 10_000;

export class Calls {
  /** @param {import("./api.js").Api} api */
  constructor(api) {
    this.sender = api.key?.split(".")[0];
    /** @type {Call[]} */
    this.calls = [];
    for (const type of ["click", "keydown"]) addEventListener(type, wakeSound);
    setInterval(async () => {
      // A hidden page follows no stream, and must be heard all the more.
      const asked = document.hidden && api.key && (await api.get("/calls").catch(() => this));
      this.ring((asked || this).calls);
    }, RING_EVERY_MS);
  }

  /** @param {Call[]} calls */
  set(calls) {
    this.ring(calls.filter(({ seq }) => !this.calls.some((known) => known.seq === seq)));
    this.calls = calls;
  }

  /** @param {Call[]} calls */
  ring(calls) {
    if (isSoundAwake() && calls.some(({ desk }) => desk !== this.sender)) playTune(TUNE);
  }

  /**
   * @param {number} now The server's time.
   * @param {(call: Call) => void} onClose
   */
  show(now, onClose) {
    const line = (/** @type {Call} */ call) => {
      const { seq, desk, team, text, time } = call;
      const ago = t("ago", { time: formatDuration(Math.max(0, now - time)) });
      const about = [team && t("aboutTeam", { team }), text, ago].filter(Boolean).join(" · ");
      const who = desk === this.sender ? t("called") : t("calls", { desk: deskName(desk) });
      return h(
        "li",
        { "data-key": seq },
        h("p", h("strong", who), " ", h("bdi", about)),
        h("button", { onclick: () => onClose(call) }, t("close_call")),
      );
    };
    const isUnheard = !isSoundAwake() && h("li.unheard", icon("muted"), t("unheard"));
    return (
      this.calls.length > 0 &&
      h("ul.calls", { "aria-label": t("callList") }, this.calls.map(line), isUnheard)
    );
  }
}
