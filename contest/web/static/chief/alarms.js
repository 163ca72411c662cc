// Faults of the machinery. They stand above every tab, and need nothing else to have loaded.

import { h } from "../shared/dom.js";
import { Fetched } from "./fetched.js";
import { model } from "./model.js";
import { failureText, note } from "./parts.js";
import { ALARMS, alarmName, t } from "./words/shell.js";

const alarms = new Fetched(3000, { polls: true, timeoutMs: 12_000 });
const MILD = ["disk_low", "worker_down", "redis_unsafe", "backup_failed"];

export function alarmNotes() {
  const { value, error } = alarms.at("/alarms");
  const failure = model.lost ?? error;
  const line = ({ kind, message }) =>
    note(
      MILD.includes(kind) ? "wait" : "bad",
      kind in ALARMS && h("strong", `${alarmName(kind)}. `),
      h("span.detail", { lang: "en" }, message),
    );
  return h(
    "div.alarms",
    failure && note("bad", h("strong", failureText(failure)), " ", t("stale")),
    value?.alarms.map(line),
  );
}
