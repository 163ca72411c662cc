// The countdown, and the phase in words.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { phaseName, words } from "../shared/words.js";

const t = words("hall");

const ICONS = { ready: "waiting", paused: "pause", last_call: "stop", closed: "flag" };
const CLOSING_MS = 5 * 60_000;

export function clockFace(countdown) {
  const { phase, remainingMs, elapsedMs, text } = countdown;
  const closing = phase === "running" && remainingMs <= CLOSING_MS;
  const left = remainingMs / (remainingMs + elapsedMs || 1);
  return h(
    "section.clock",
    {
      "data-phase": phase,
      class: closing && "closing",
      style: { "--letters": Math.max(5, text.length) },
    },
    h("div.time", { role: "timer", "aria-label": t("timeLeft") }, text),
    h(
      "div.phase",
      { role: "status" },
      ICONS[phase] && [
        h("strong", icon(ICONS[phase]), phaseName(phase)),
        h("p", t(`${phase}Help`)),
      ],
    ),
    h("div.fuse", h("span", { style: { width: `${100 * left}%` } })),
  );
}
